/** The elements of an output: how they are stored, and when they are right. */
import { formatNumber } from '@gpu/core';
import { decodeFloats, type ArrayType, type TypedArray } from '@gpu/hip-native';

/** The type of an output's elements, as the kernel writes them. */
// prettier-ignore
export type ElementType = 'f16' | 'bf16' | 'f32' | 'f64' | 'i8' | 'u8' | 'i16' | 'u16' | 'i32' | 'u32' | 'i64' | 'u64';

// prettier-ignore
export const STORAGE: Record<ElementType, ArrayType & { readonly name: string }> = {
  f16: Uint16Array, bf16: Uint16Array, f32: Float32Array, f64: Float64Array,
  i8: Int8Array, u8: Uint8Array, i16: Int16Array, u16: Uint16Array,
  i32: Int32Array, u32: Uint32Array, i64: BigInt64Array, u64: BigUint64Array,
};

/** What an output must hold. An element is right if `|seen − expected| ≤ absolute + relative × |expected|`. */
export interface Reference {
  readonly type: ElementType;
  readonly expected: TypedArray;
  readonly absolute: number;
  readonly relative: number;
}

export function bytesOf(array: TypedArray): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

function elementsOf(type: ElementType, { buffer, byteOffset, byteLength }: Uint8Array): TypedArray {
  return new STORAGE[type](buffer as ArrayBuffer, byteOffset, byteLength / STORAGE[type].BYTES_PER_ELEMENT);
}

/** Makes every element wrong, so that one that a kernel does not write cannot pass. */
export function poison(bytes: Uint8Array, { type, expected }: Reference): void {
  const size = STORAGE[type].BYTES_PER_ELEMENT;
  // All ones are a NaN in each floating-point format.
  if (type.includes('f')) return void bytes.fill(0xff);
  // Any integer may be the right one somewhere, so each gets the value that is farthest from its own.
  const elements = elementsOf(type, bytes);
  for (let at = 0; at < expected.length; at++) {
    elements[at] = size === 8 ? BigInt(expected[at]!) : Number(expected[at]);
    bytes[(at + 1) * size - 1]! ^= 0x80;
  }
}

function isRight(seen: number | bigint, due: number | bigint, { absolute, relative }: Reference): boolean {
  if (seen === due) return true;
  // A double cannot tell large 64-bit integers apart.
  const error = typeof seen === 'bigint' ? Number(seen - BigInt(due)) : seen - Number(due);
  return Number.isFinite(error) && Math.abs(error) <= absolute + relative * Math.abs(Number(due));
}

/** Says how an output differs from its reference, if it does. */
export function mismatch(bytes: Uint8Array, reference: Reference): string | undefined {
  const { type, expected } = reference;
  const stored = elementsOf(type, bytes);
  const seen = type === 'f16' || type === 'bf16' ? decodeFloats(type, stored as Uint16Array) : stored;
  let [count, first] = [0, 0];
  for (let at = expected.length - 1; at >= 0; at--) {
    if (isRight(seen[at]!, expected[at]!, reference)) continue;
    count++;
    first = at;
  }
  if (count === 0) return undefined;
  const [got, due] = [seen[first]!, expected[first]!];
  const short = [got, due].map((value) => (typeof value === 'bigint' ? `${value}` : formatNumber(value, 7)));
  const [is, not] = short[0] === short[1] ? [got, due] : short;
  return `${count} of ${expected.length} elements wrong: [${first}] is ${is}, not ${not}`;
}
