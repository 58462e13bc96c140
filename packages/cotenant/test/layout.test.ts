import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { chooseUnits } from '../src/hold/placement.js';
import { layOut } from '../src/hold/plan.js';
import { MI250X, MI300X, RDNA } from './topologies.js';

const countsIn = (sets, units) => sets.map((set) => set.filter((unit) => units.includes(unit)).length);
const range = (last) => Array.from({ length: last }, (_, index) => index + 1);

/**
 * Deals a hold's grid to the pools in turn, as the kernel's blocks would take it, and gives the units that end up held.
 * It throws where a block would wait for ever.
 */
function deal({ pools }, { grid, chosen, surplus }, blocksPerUnit, first, taken = new Set()) {
  const room = pools.map((pool) =>
    pool.filter((unit) => !taken.has(unit)).flatMap((unit) => Array(blocksPerUnit).fill(unit)),
  );
  const leaving = pools.map((pool) => surplus.find((entry) => entry.pool[0] === pool[0])?.blocks ?? 0);
  const resident = [];
  for (let block = 0; block < grid; block++) {
    const pool = (first + block) % pools.length;
    if (room[pool].length === 0) throw new Error(`block ${block} waits for pool ${pool}`);
    if (leaving[pool]-- <= 0) resident.push(room[pool].pop());
  }
  return resident.filter((unit) => chosen.length === 0 || chosen.includes(unit));
}

describe.each([
  ['an MI300X', MI300X, 1, 272],
  ['an MI250X', MI250X, 1, 102],
  ['an RDNA card', RDNA, 2, 36],
])('a hold on %s', (_, topology, blocksPerHeldUnit, mostWithRoom) => {
  const device = { units: topology.units.length, blocksPerHeldUnit, topology };
  const fillsPool = (held) => topology.pools.some((pool) => pool.every((unit) => held.includes(unit)));

  it.each(['hardware', 'packed', 'spread'])(
    'takes every count with the %s placement, and fills an engine only if it must',
    (placement) => {
      for (const units of range(device.units - 1)) {
        const layout = layOut({ units, placement, maxOccupancy: 1 }, device);
        const blocks = deal(topology, layout, blocksPerHeldUnit, units);
        expect([blocks.length, new Set(blocks).size]).toEqual([units * blocksPerHeldUnit, units]);
        expect([fillsPool(blocks), layout.mayStall]).toEqual([units > mostWithRoom, units > mostWithRoom]);
      }
    },
  );

  it('takes any ids beside another hold, and knows whether they fill an engine', () => {
    const property = fc.property(
      fc.shuffledSubarray(topology.units, { minLength: 5 }),
      fc.nat(31),
      (ids, first) => {
        const [taken, placement] = [new Set(ids.slice(0, 4)), ids.slice(4)];
        const layout = layOut({ units: placement.length, placement, maxOccupancy: 1 }, device, taken);
        expect(new Set(deal(topology, layout, blocksPerHeldUnit, first, taken))).toEqual(new Set(placement));
        expect(layout.mayStall).toBe(fillsPool(ids));
      },
    );
    fc.assert(property, { seed: 12, numRuns: 40 });
  });
});

describe('on an MI300X', () => {
  it('spread takes the dies in turn, and then the engines', () => {
    for (const count of range(303)) {
      const perDie = countsIn(MI300X.dies, chooseUnits('spread', count, MI300X));
      expect(Math.max(...perDie) - Math.min(...perDie)).toBeLessThanOrEqual(1);
    }
    expect(countsIn(MI300X.groups, chooseUnits('spread', 32, MI300X))).toEqual(Array(32).fill(1));
  });

  it('packed stays on one die, but for the last unit of each engine', () => {
    expect(countsIn(MI300X.dies, chooseUnits('packed', 35, MI300X))).toEqual([34, 1, 0, 0, 0, 0, 0, 0]);
    expect(countsIn(MI300X.groups, chooseUnits('packed', 10, MI300X)).slice(0, 4)).toEqual([0, 0, 9, 1]);
  });

  it('the dispatcher places a hold until it could fill an engine of nine', () => {
    const device = { units: 304, blocksPerHeldUnit: 1, topology: MI300X };
    const chosenFor = (units) =>
      layOut({ units, placement: 'hardware', maxOccupancy: 1 }, device).chosen.length;
    expect([256, 257].map(chosenFor)).toEqual([0, 257]);
  });
});

it('leaves the grid of a device that is one pool as large as the device', () => {
  const units = range(132);
  const topology = { units, groups: [units.slice(0, 18), units.slice(18)], dies: [units], pools: [units] };
  const device = { units: 132, blocksPerHeldUnit: 1, topology };
  expect(layOut({ units: 127, placement: 'packed', maxOccupancy: 1 }, device, new Set([1, 2]))).toMatchObject(
    {
      grid: 132,
      surplus: [],
      mayStall: false,
    },
  );
  expect(
    layOut({ units: 131, placement: 'hardware', maxOccupancy: 1 }, { ...device, topology: undefined }),
  ).toEqual({
    grid: 131,
    chosen: [],
    surplus: [],
    mayStall: false,
  });
});
