import { types } from 'node:util';
import { invalid, requireOneOf } from './validate.js';

/** IEEE's half precision, and bfloat16. In a kernel they are `gpu::half` and `gpu::bfloat16`. */
export type Float16Format = 'f16' | 'bf16';

interface Layout {
  readonly fractionBits: number;
  /** That of the least normal number. */
  readonly leastExponent: number;
  readonly infinity: number;
}

const LAYOUTS: Record<Float16Format, Layout> = {
  f16: { fractionBits: 10, leastExponent: -14, infinity: 0x7c00 },
  bf16: { fractionBits: 7, leastExponent: -126, infinity: 0x7f80 },
};

const SIGN = 0x8000;
const NOT_A_NUMBER = 0x7fff;
/** A sum with this has no bits left for a fraction, so it is rounded to the nearest integer, and a tie to the even one. */
const ROUNDER = 2 ** 52;

function layoutOf(format: Float16Format): Layout {
  return LAYOUTS[requireOneOf('format', format, ['f16', 'bf16'])];
}

/** It rounds once, straight from the double. A detour through `Math.fround` would get some near ties wrong. */
export function float16Encoder(format: Float16Format): (value: number) => number {
  const { fractionBits, leastExponent, infinity } = layoutOf(format);
  return (value) => {
    if (Number.isNaN(value)) return NOT_A_NUMBER;
    const magnitude = Math.min(Math.abs(value), Number.MAX_VALUE);
    // Beside a power of two the logarithm may be one off, and either exponent gives the same bits there.
    const exponent = Math.max(Math.floor(Math.log2(magnitude)), leastExponent);
    const significand = magnitude * 2 ** (fractionBits - exponent) + ROUNDER - ROUNDER;
    const bits = Math.min(((exponent - leastExponent) << fractionBits) + significand, infinity);
    return value < 0 || Object.is(value, -0) ? SIGN | bits : bits;
  };
}

/** Numbers as the bits of 16-bit floats. Each is rounded to the nearest, a tie to the even one, and too much to infinity. */
export function encodeFloats(format: Float16Format, values: ArrayLike<number>): Uint16Array {
  const encode = float16Encoder(format);
  if (!Array.isArray(values) && !types.isTypedArray(values))
    throw invalid('values', 'an array of numbers', values);
  const bits = new Uint16Array(values.length);
  for (let index = 0; index < bits.length; index++) {
    const value: unknown = values[index];
    if (typeof value !== 'number') throw invalid(`values[${index}]`, 'a number', value);
    bits[index] = encode(value);
  }
  return bits;
}

/** The numbers that the bits of 16-bit floats stand for, exactly. */
export function decodeFloats(format: Float16Format, bits: Uint16Array): Float32Array {
  const { fractionBits, leastExponent, infinity } = layoutOf(format);
  if (!types.isUint16Array(bits)) throw invalid('bits', 'a Uint16Array', bits);
  const values = new Float32Array(bits.length);
  for (let index = 0; index < bits.length; index++) {
    const unsigned = bits[index]! & ~SIGN;
    const doublings = Math.max((unsigned >> fractionBits) - 1, 0);
    const finite = (unsigned - (doublings << fractionBits)) * 2 ** (leastExponent + doublings - fractionBits);
    const magnitude = unsigned < infinity ? finite : unsigned === infinity ? Infinity : NaN;
    values[index] = bits[index]! & SIGN ? -magnitude : magnitude;
  }
  return values;
}
