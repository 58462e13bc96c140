import { afterAll, describe, expect, it } from 'vitest';
import { inProcess, openProbes } from './probes.js';

const { device, staying, trace } = await openProbes();
afterAll(() => device.dispose());

const whole = { dynamicShared: 65536 };
const unitsOf = ({ blocks }) => [...new Set(blocks.map(({ unit }) => unit))].sort((a, b) => a - b);

describe('limits', () => {
  it('states them as attributes', () => {
    expect(device.info).toMatchObject({ arch: 'emu1', units: 8, waveSize: 32, clockHz: 1e9, emulated: true });
    expect(device.info.limits).toMatchObject({
      threadsPerUnit: 2048,
      blocksPerUnit: 16,
      registersPerUnit: 65536,
      sharedPerUnit: 65536,
    });
  });

  it.each([
    ['blocks', { block: 32 }, 16],
    ['waves', { block: 256 }, 8],
    ['whole waves', { block: 289 }, 6],
    ['registers', { block: 128, kernel: 'heavy' }, 5],
    ['shared memory', { block: 32, dynamicShared: 16385 }, 3],
  ])('holds as many blocks as %s allow, and says so', async (_, shape, perUnit) => {
    const query = { blockSize: shape.block, dynamicShared: shape.dynamicShared ?? 0 };
    expect(staying(shape.kernel ?? 'light').maxActiveBlocks(query)).toBe(perUnit);
    const [run] = await trace({ ...shape, grid: 8 * perUnit + 5 });
    expect(run.residentAtOnce).toBe(8 * perUnit);
  });

  it('bounds the block size by registers', () => {
    expect(staying('heavy').attributes()).toMatchObject({ registers: 100, maxBlockSize: 640 });
    expect(staying('heavy').suggestBlockSize()).toEqual({ blockSize: 640, minGridSize: 8 });
  });

  it('refuses a cooperative grid of one block too many', async () => {
    const [run] = await trace({ grid: 128, cooperative: true });
    expect(run.residentAtOnce).toBe(128);
    await expect(trace({ grid: 129, cooperative: true })).rejects.toMatchObject({
      code: 'cooperative-too-large',
    });
  });
});

describe('placement', () => {
  it('spreads blocks over units with sparse ids', async () => {
    const [run] = await trace({ grid: 8 });
    expect(unitsOf(run)).toEqual([0, 1, 2, 4, 5, 16, 18, 19]);
  });

  it('keeps a kernel off full units only if it needs what they lack', async () => {
    const [hold, needy, frugal] = await trace(
      { grid: 5, ...whole, ns: 5e6 },
      { grid: 60, dynamicShared: 4 },
      { grid: 64, ns: 1e5 },
    );
    expect(unitsOf(needy)).toHaveLength(3);
    expect(unitsOf(needy).filter((unit) => unitsOf(hold).includes(unit))).toEqual([]);
    expect(unitsOf(frugal)).toEqual(expect.arrayContaining(unitsOf(hold)));
  });

  it('keeps each cluster within a group, and strands what is left over', async () => {
    expect(staying('light').maxActiveClusters({ block: 32, cluster: 2, ...whole })).toBe(3);
    expect(staying('light').maxClusterSize({ block: 32, ...whole })).toBe(5);
    const [run] = await trace({ grid: 16, kernel: 'paired', ...whole });
    expect(run.residentAtOnce).toBe(6);
    for (let first = 0; first < 16; first += 2) {
      const [a, b] = run.blocks.slice(first);
      expect([b.cluster, b.start, b.unit >= 16]).toEqual([first / 2, a.start, a.unit >= 16]);
    }
  });

  it.each([
    ['light', { cluster: 0 }, 'invalid-cluster-size'],
    ['light', {}, 'invalid-cluster-size'],
    ['light', { cluster: 17 }, 'invalid-cluster-size'],
    ['light', { cluster: 2, grid: 3 }, 'invalid-cluster-size'],
    ['paired', { cluster: 4 }, 'invalid-cluster-size'],
    ['light', { cluster: 2, block: 1025 }, 'invalid-value'],
  ])('answers a cluster query of %s with %j as HIP does', (kernel, query, code) => {
    expect(() => staying(kernel).maxActiveClusters({ block: 32, ...query })).toThrow(
      expect.objectContaining({ code }),
    );
  });

  it('fits no cluster whose shared memory is over the limit', () => {
    expect(staying('light').maxActiveClusters({ block: 32, cluster: 2, dynamicShared: 65537 })).toBe(0);
  });
});

describe('streams', () => {
  it('runs cooperative launches in turn, and an ordinary one beside them', async () => {
    const cooperative = { grid: 1, cooperative: true };
    const [first, second, ordinary] = await trace(cooperative, cooperative, { grid: 1 });
    expect(second.start).toBeGreaterThanOrEqual(first.end);
    expect(ordinary.start).toBeLessThan(first.end);
  });

  it('gives free units to the higher priority', async () => {
    const [low, high] = await trace({ grid: 24, ...whole }, { grid: 8, ...whole, priority: -1 });
    expect(high.end).toBeLessThan(low.end);
  });

  it('shares hardware queues on request, but not a dedicated one', async () => {
    const { result } = await inProcess({ GPU_SDK_EMULATOR_QUEUES: '4' }, async (probes) => {
      const runs = await probes.trace(...Array(8).fill({ grid: 1 }), { grid: 1, dedicatedQueue: true });
      return runs.map(({ start }) => start < runs[0].end);
    });
    expect(result.filter(Boolean)).toHaveLength(5);
    expect(result.at(-1)).toBe(true);
  });
});
