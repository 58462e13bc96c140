import { barrierCost, cooperativeGrid, gridConformance, runProbes } from '@gpu/coop-streams';
import { openDevice } from '@gpu/hip-native';
import { afterAll, describe, expect, it } from 'vitest';

const device = await openDevice();
afterAll(() => device.dispose());

describe('cooperativeGrid', async () => {
  const source = `
    #include <gpu/grid.h>
    extern "C" __global__ void meet(unsigned* counts) {
      if (threadIdx.x == 0) atomicAdd(counts, 1u);
      cg::this_grid().sync();
      if (threadIdx.x == 0 && blockIdx.x == 0) counts[1] = atomicAdd(counts, 0u);
    }`;
  const kernel = (await device.compile(source)).kernel('meet', ['ptr']);

  it.each([0, 20_000])(
    'gives a grid that meets its barrier, with %i bytes of shared memory',
    async (dynamicShared) => {
      const grid = cooperativeGrid(kernel, { blockSize: 256, dynamicShared });
      expect(grid).toBeGreaterThan(device.info.units);
      using counts = await device.upload(new Uint32Array(2));
      kernel.launch({ grid, block: 256, dynamicShared, cooperative: true }, counts);
      expect([...(await counts.read({ timeoutMs: 30_000 }))]).toEqual([grid, grid]);
    },
  );

  it('gives 0 where no block fits, and refuses bad arguments', () => {
    expect(cooperativeGrid(kernel, { blockSize: 64, dynamicShared: 2 ** 20 })).toBe(0);
    expect(() => cooperativeGrid(kernel, { blockSize: 0 })).toThrow(/blockSize must be an integer from 1/);
    expect(() => cooperativeGrid(undefined, { blockSize: 64 })).toThrow(/kernel must be a Kernel/);
  });
});

describe('gridConformance', () => {
  it('runs the shapes that fit, and counts the others as left out', async () => {
    const shapes = [
      { grid: [3, 1, 2], block: [5, 7] },
      { grid: 1_000_000, block: 32 },
      { grid: 1, block: [64, 64] },
    ];
    const { passed, failures, getters, sync } = await gridConformance(device, { shapes, rounds: [1, 3] });
    expect({ passed, failures }).toEqual({ passed: true, failures: [] });
    for (const outcomes of [getters, sync]) {
      expect(outcomes.map(({ status }) => status)).toEqual(['pass', 'left-out', 'left-out']);
    }
  });

  it('does not pass when nothing ran', async () => {
    expect((await gridConformance(device, { shapes: [{ grid: 1_000_000, block: 32 }] })).passed).toBe(false);
  });

  it.each([
    [{ shapes: [] }, /shapes must be a list of one or more/],
    [
      { shapes: [{ grid: [1, 0], block: 1 }] },
      /shapes\[0\]\.grid must be an integer of at least 1, or one to three of them; got \[1,0\]/,
    ],
    [
      { shapes: [{ grid: 1, block: [1, 1, 1, 1] }] },
      /shapes\[0\]\.block must be an integer of at least 1, or one to three/,
    ],
    [{ rounds: [2, 0] }, /rounds\[1\] must be an integer from 1 to 1024; got 0/],
  ])('refuses %j', (options, message) => expect(gridConformance(device, options)).rejects.toThrow(message));
});

describe('barrierCost', () => {
  it('finds that a full grid takes longer to meet than one block', async () => {
    const { points } = await barrierCost(device, { rounds: 4, repeats: 3 });
    expect(points[0].blocks).toBe(1);
    expect(points[0].barrierUs.median).toBeGreaterThan(0);
    expect(points[0].relaunchUs.median).toBeGreaterThan(0);
    expect(points.at(-1).barrierUs.median).toBeGreaterThan(points[0].barrierUs.median);
  });

  it('refuses a grid over capacity', () =>
    expect(barrierCost(device, { grids: [1, 1_000_000] })).rejects.toThrow(
      /grids\[1\] must be an integer from 1 to/,
    ));
});

it('finds that more than one stream runs at once', async () => {
  const [{ measurements }] = (await runProbes(device, ['queues'], { repeats: 1 })).results;
  expect(measurements.concurrentStreams.value).toBeGreaterThan(1);
  expect(measurements.concurrentStreams.value).toBeLessThanOrEqual(measurements.streamsTried.value);
});
