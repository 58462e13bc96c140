import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fma32, fma64 } from '../src/units/fma.js';

/** Every number in these tests is a whole multiple of 2^-SCALE. */
const SCALE = 200;
const exactly = (value: number): bigint => BigInt(value * 2 ** SCALE);

/** `x × y + z` in whole numbers, rounded once to `digits` bits, with ties to even. */
function fused(x: number, y: number, z: number, digits: number): number {
  const sum = exactly(x) * exactly(y) + (exactly(z) << BigInt(SCALE));
  const size = sum < 0n ? -sum : sum;
  const dropped = BigInt(Math.max(1, size.toString(2).length - digits));
  const [kept, rest, half] = [size >> dropped, size % (1n << dropped), 1n << (dropped - 1n)];
  const rounded = rest > half || (rest === half && kept % 2n === 1n) ? kept + 1n : kept;
  return (sum < 0n ? -1 : 1) * Number(rounded) * 2 ** (Number(dropped) - 2 * SCALE);
}

/** Mantissas with few bits set or few clear make the ties and near ties that rounding twice gets wrong. */
function numbers(digits: number) {
  const fewBits = fc
    .uniqueArray(fc.nat(digits - 2), { maxLength: 3 })
    .map((places) => places.reduce((sum, place) => sum + 2 ** place, 0));
  const top = 2 ** (digits - 1);
  const anyBits = fc.bigInt(0n, BigInt(top - 1)).map(Number);
  const mantissa = fc.oneof(
    anyBits,
    fewBits,
    fewBits.map((bits) => top - 1 - bits),
  );
  return fc
    .tuple(fc.constantFrom(1, -1), mantissa, fc.integer({ min: -30, max: 30 }))
    .map(([sign, bits, exponent]) => sign * (1 + bits / top) * 2 ** exponent);
}

describe.each([
  { name: 'fma32', fma: fma32, digits: 24, round: Math.fround },
  { name: 'fma64', fma: fma64, digits: 53, round: (value: number) => value },
])('$name', ({ fma, digits, round }) => {
  const any = numbers(digits);

  it('rounds once', () => {
    const right = (x: number, y: number, z: number) => fma(x, y, z) === fused(x, y, z, digits);
    fc.assert(
      fc.property(any, any, any, (x, y, z) => right(x, y, z) && right(x, y, -round(x * y))),
      { numRuns: 20_000 },
    );
  });

  it('is right just short of a tie, where rounding twice is wrong', () => {
    const ulp = 2 ** (1 - digits);
    const [x, y, z] = [1 + ulp, ((1 - ulp) * ulp) / 2, 1 + ulp];
    expect(round(x * y + z)).toBe(1 + 2 * ulp);
    expect(fma(x, y, z)).toBe(1 + ulp);
  });
});
