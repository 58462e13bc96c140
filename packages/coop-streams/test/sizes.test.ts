/** The sizes of grids on cards that are described by data, since none of them has run this. */
import { cooperativeGrid, modeScenario } from '@gpu/coop-streams';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { withSlack } from '../src/scenario/modes.js';
import { planScenario } from '../src/scenario/plan.js';
import { CARDS } from './made-up.js';

const LIMITS = {
  threadsPerBlock: 1024,
  threadsPerUnit: 2048,
  sharedPerBlock: 65536,
  sharedPerUnit: 65536,
  registersPerUnit: 131072,
};
const BLOCKS_PER_UNIT = 8;

/** A light kernel on a card whose runtime, like HIP, takes all units to be one pool. */
const kernelOn = (info) => ({
  device: { info: { ...info, limits: LIMITS } },
  attributes: () => ({ registers: 16, staticShared: 0, maxBlockSize: 1024, maxDynamicShared: 65536 }),
  maxActiveBlocks: () => BLOCKS_PER_UNIT,
  maxCooperativeBlocks: () => BLOCKS_PER_UNIT * info.units,
});

/** Deals out launches, each from the pool after `starts`' own, and gives the free slots of the fullest pool. */
function leastSlack({ pools }, launches, starts) {
  const free = pools.map((units) => units.length * BLOCKS_PER_UNIT);
  launches.forEach(({ blocks }, at) => {
    for (let block = 0; block < blocks; block++) free[(starts[at] + block) % pools.length]--;
  });
  return Math.min(...free);
}

describe.each([
  // The units that an ordinary and a cooperative grid are certain to reach.
  ['MI300X', 32 * 9, 32 * 9],
  ['MI250X', 8 * 13, 96],
  ['RX 7900 XT', 6 * 6, 6 * 6],
])('on the %s', (name, ordinaryUnits, cooperativeUnits) => {
  const { info, topology } = CARDS[name];
  const plan = (scenario) => planScenario(kernelOn(info), topology, scenario).launches;
  const starts = fc.array(fc.nat(topology.pools.length - 1), { minLength: 2, maxLength: 2 });

  it('gives a safe cooperative grid before the topology is known', () => {
    const grid = cooperativeGrid(kernelOn(info), { blockSize: 64 });
    expect(grid).toBeLessThanOrEqual(cooperativeUnits * BLOCKS_PER_UNIT);
    expect(grid).toBeGreaterThan(0.8 * cooperativeUnits * BLOCKS_PER_UNIT);
  });

  it('takes 100% to be what the smallest engine allows', () => {
    const [ordinary, cooperative] = plan({
      launches: ['ordinary', 'cooperative'].map((kind) => ({ name: kind, kind, blocks: '100%' })),
    });
    expect(ordinary.blocks).toBe(ordinaryUnits * BLOCKS_PER_UNIT);
    expect(cooperative.blocks).toBeLessThanOrEqual(cooperativeUnits * BLOCKS_PER_UNIT);
    expect(cooperative.blocks).toBe(cooperative.capacity);
  });

  it('leaves slack in every engine in the half mode, wherever each queue starts', () => {
    const [cooperative, , ordinary] = plan(withSlack('half', modeScenario('half', info)));
    expect(2 * cooperative.blocks).toBeGreaterThan(cooperative.capacity);
    const property = fc.property(starts, (at) => leastSlack(topology, [cooperative, ordinary], at) > 0);
    fc.assert(property, { seed: 12 });
  });

  it('fits shares that sum to 100% together, wherever each queue starts', () => {
    const property = fc.property(
      fc.integer({ min: 20, max: 80 }),
      fc.nat(20),
      starts,
      (percent, offset, at) => {
        const shares = [`${percent}% + ${offset}`, `${100 - percent}% - ${offset}`];
        return (
          leastSlack(topology, plan({ launches: shares.map((blocks) => ({ name: blocks, blocks })) }), at) >=
          0
        );
      },
    );
    fc.assert(property, { seed: 12 });
  });

  it('refuses a cooperative share over 100%, and a count over what the runtime accepts', () => {
    const cooperative = (blocks) => () => plan({ launches: [{ name: 'a', kind: 'cooperative', blocks }] });
    expect(cooperative('100% + 1')).toThrow(/must be at most/);
    expect(cooperative(BLOCKS_PER_UNIT * info.units)).not.toThrow();
    expect(cooperative(BLOCKS_PER_UNIT * info.units + 1)).toThrow(`at most ${BLOCKS_PER_UNIT * info.units}`);
  });
});

it('sizes the half mode to the last slot on a device that is one pool', () => {
  const info = { ...CARDS.H100.info, units: 132, waveSize: 32, capabilities: { cooperativeLaunch: true } };
  const { launches } = planScenario(kernelOn(info), undefined, modeScenario('half', info));
  expect(launches.map(({ blocks, capacity }) => [blocks, capacity])).toEqual([
    [529, 1056],
    [529, 1056],
    [527, 1056],
  ]);
});
