import { Address } from './address.js';
import type { Context } from './context.js';
import { float16Encoder } from './float16.js';
import { Region } from './memory.js';
import type { ParameterType } from './signature.js';
import { typedArray, type TypedArray } from './typed-array.js';
import { invalid } from './validate.js';

/** Checks one argument and writes it to its place in a launch frame. */
export type ArgumentWriter = (value: unknown) => void;

/** Where a parameter lives. The offset is a multiple of 8. */
export interface Slot {
  readonly buffer: ArrayBuffer;
  readonly offset: number;
  readonly bytes: number;
}

const nowhere = new Address(0);

function integerWriter(name: string, { buffer, offset, bytes }: Slot, signed: boolean): ArgumentWriter {
  const words = new Uint32Array(buffer, offset, 2);
  const min = signed ? -(2 ** (8 * bytes - 1)) : 0;
  const max = min + 2 ** (8 * bytes) - 1;
  return (value) => {
    if (!(Number.isInteger(value) && (value as number) >= min && (value as number) <= max)) {
      throw invalid(name, `an integer from ${min} to ${max}`, value);
    }
    words[0] = value as number;
  };
}

function longWriter(name: string, { buffer, offset }: Slot, signed: boolean): ArgumentWriter {
  const words = new Uint32Array(buffer, offset, 2);
  const long = signed ? new BigInt64Array(buffer, offset, 1) : new BigUint64Array(buffer, offset, 1);
  return (value) => {
    if (Number.isSafeInteger(value) && (signed || (value as number) >= 0)) {
      words[0] = value as number;
      words[1] = Math.floor((value as number) / 2 ** 32);
      return;
    }
    if (typeof value === 'bigint') long[0] = value;
    if (long[0] !== value) {
      throw invalid(name, `a safe integer or a bigint that fits ${signed ? 'i64' : 'u64'}`, value);
    }
  };
}

function floatWriter(name: string, float: Float32Array | Float64Array): ArgumentWriter {
  return (value) => {
    if (typeof value !== 'number') throw invalid(name, 'a number', value);
    float[0] = value;
  };
}

/** The writer for a parameter. Made once for each kernel, so that a launch does no dispatch on type names. */
export function argumentWriter(
  context: Context,
  name: string,
  type: ParameterType,
  slot: Slot,
): ArgumentWriter {
  const { buffer, offset, bytes } = slot;
  const words = new Uint32Array(buffer, offset, 2);
  switch (type) {
    case 'ptr':
      return (value) =>
        (value === null ? nowhere : Region.addressOf(value as Region, name, context)).writeTo(words, 0);
    case 'bool':
      return (value) => {
        if (typeof value !== 'boolean') throw invalid(name, 'true or false', value);
        words[0] = Number(value);
      };
    case 'i8':
    case 'i16':
    case 'i32':
    case 'u8':
    case 'u16':
    case 'u32':
      return integerWriter(name, slot, type.startsWith('i'));
    case 'i64':
    case 'u64':
      return longWriter(name, slot, type === 'i64');
    case 'f16':
    case 'bf16': {
      const encode = float16Encoder(type);
      return (value) => {
        if (typeof value !== 'number') throw invalid(name, 'a number', value);
        words[0] = encode(value);
      };
    }
    case 'f32':
      return floatWriter(name, new Float32Array(buffer, offset, 1));
    case 'f64':
      return floatWriter(name, new Float64Array(buffer, offset, 1));
    default:
      return (value) => {
        const struct = typedArray(name, value as TypedArray);
        if (struct.byteLength !== bytes)
          throw invalid(`the size of ${name}`, `${bytes} bytes`, struct.byteLength);
        new Uint8Array(buffer, offset, bytes).set(new Uint8Array(struct.buffer, struct.byteOffset, bytes));
      };
  }
}
