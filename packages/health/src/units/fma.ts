/**
 * Fused multiply-adds that round once, as a GPU's do and JavaScript's `x * y + z` does not. They follow Boldo and
 * Melquiond, "Emulation of a FMA and correctly-rounded sums": a sum that was rounded to odd can be rounded again with
 * no harm. They are exact wherever no part of the product overflows or underflows.
 */
import { endianness } from 'node:os';

const number = new Float64Array(1);
const words = new Uint32Array(number.buffer);
const LOW = endianness() === 'LE' ? 0 : 1;

/** What rounding took from `a + b` to give `sum`. */
function errorOfSum(a: number, b: number, sum: number): number {
  const partOfB = sum - a;
  return a - (sum - partOfB) + (b - partOfB);
}

/** `a + b` if a double holds it, and else the neighbour of it whose last bit is 1. */
function sumRoundedToOdd(a: number, b: number): number {
  const sum = (number[0] = a + b);
  const error = errorOfSum(a, b, sum);
  if (error === 0 || words[LOW]! & 1) return sum;
  // A little over half of the last place rounds to the next double, on either side and at a power of two too.
  return sum + Math.sign(error) * Math.abs(sum) * (2 ** -53 + 2 ** -105);
}

/** The upper 26 bits of a double, so that products of halves are exact. */
function upperHalf(value: number): number {
  const scaled = value * (2 ** 27 + 1);
  return scaled - (scaled - value);
}

/** For floats, whose product a double holds exactly. */
export function fma32(x: number, y: number, z: number): number {
  return Math.fround(sumRoundedToOdd(x * y, z));
}

export function fma64(x: number, y: number, z: number): number {
  const product = x * y;
  const xHigh = upperHalf(x);
  const yHigh = upperHalf(y);
  const xLow = x - xHigh;
  const yLow = y - yHigh;
  const errorOfProduct = xHigh * yHigh - product + xHigh * yLow + xLow * yHigh + xLow * yLow;
  const sum = z + product;
  return sum + sumRoundedToOdd(errorOfSum(z, product, sum), errorOfProduct);
}
