import { formatRanges } from '@gpu/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { chooseUnits } from '../src/hold/placement.js';
import { reservation } from '../src/hold/plan.js';

describe('the reservation', () => {
  it.each([
    ['an H100', 233_472, 232_448, 1, 232_448],
    ['an MI300', 65_536, 65_536, 1, 65_536],
    ['an RDNA WGP, which takes two blocks', 131_072, 65_536, 1, 65_536],
    ['a third of an MI300', 65_536, 65_536, 3, 21_760],
    ['a 64th of an MI300', 65_536, 65_536, 64, 1024],
    ['a 40th of an MI300, where 1,536 would let 42 in', 65_536, 65_536, 40, 1792],
  ])('on %s', (_, perUnit, perBlock, maxOccupancy, bytes) => {
    expect(reservation(perUnit, perBlock, maxOccupancy)).toBe(bytes);
  });

  it('never lets more than maxOccupancy blocks in', () => {
    const property = fc.property(
      fc.integer({ min: 64, max: 320 }),
      fc.integer({ min: 1, max: 64 }),
      (kib, most) => {
        const bytes = reservation(kib * 1024, kib * 1024, most);
        return bytes % 256 === 0 && Math.floor((kib * 1024) / bytes) <= most;
      },
    );
    fc.assert(property, { seed: 5 });
  });
});

describe('placement', () => {
  const groups = [
    [0, 1],
    [8, 9, 10],
    [16, 17],
  ];
  const onePool = { groups, dies: [groups.flat()], pools: [groups.flat()] };

  it('packs into the largest groups first', () => {
    expect(chooseUnits('packed', 4, onePool)).toEqual([8, 9, 10, 0]);
  });

  it('spreads round the groups, and goes on where small ones run out', () => {
    expect(chooseUnits('spread', 3, onePool)).toEqual([8, 0, 16]);
    expect(chooseUnits('spread', 5, onePool, new Set([0]))).toEqual([8, 16, 1, 9, 17]);
  });

  it('names the ids that there are when one is wrong', () => {
    expect(() => chooseUnits([2], 1, onePool)).toThrow('(0-1, 8-10, 16-17); got 2');
    expect(formatRanges([3, 5, 6])).toBe('3, 5-6');
  });
});
