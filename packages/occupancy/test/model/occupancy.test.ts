import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  architectureName,
  cooperativeCapacity,
  findArchitecture,
  freeSharedMemory,
  gridTail,
  occupancy,
  occupancyCurves,
  suggestBlockSize,
} from '../../src/index.js';
import { architectureFromLimits } from '../../src/model/device-limits.js';
import { queries } from './queries.js';

const h100 = { arch: 'sm_90', blockSize: 256, registers: 32 };
const holds = (property, numRuns = 3000) => fc.assert(fc.property(queries, property), { seed: 7, numRuns });

describe('occupancy', () => {
  it('names the limiter and the change that lifts it', () => {
    expect(occupancy({ ...h100, blockSize: 128, registers: 200 })).toEqual({
      blocksPerUnit: 2,
      wavesPerUnit: 8,
      occupancy: 0.125,
      limiters: ['registers'],
      next: {
        blocksPerUnit: 3,
        occupancy: 0.1875,
        change: { registers: 168 },
        summary: '168 registers or fewer: 3 blocks',
      },
    });
  });

  it.each([
    [{}, ['registers', 'waves'], undefined],
    [
      { registers: 128, dynamicShared: 100_000 },
      ['registers', 'shared'],
      '80 registers or fewer and 76800 B of shared memory or less: 3 blocks',
    ],
    [{ blockSize: 32 }, ['blocks'], '64 threads per block: 32 blocks'],
    [{ blockSize: 768, registers: 16 }, ['waves'], '800 threads per block: 2 blocks'],
    [{ barriers: 16 }, ['barriers'], '12 barriers or fewer: 5 blocks'],
    [{ dynamicShared: 20_000, carveout: 0 }, ['shared'], 'a carveout of 28%: 3 blocks'],
    [{ arch: 'gfx942', blockSize: 64, sgprs: 92 }, ['sgprs'], '80 SGPRs or fewer: 32 blocks'],
    [{ arch: 'gfx942', registers: 64, agprs: 128 }, ['registers'], '104 AGPRs or fewer: 3 blocks'],
    [{ arch: 'gfx906', blockSize: 128, registers: 8 }, ['barriers'], '64 threads per block: 40 blocks'],
  ])('explains %j', (change, limiters, summary) => {
    const result = occupancy({ ...h100, ...change });
    expect([result.limiters, result.next?.summary]).toEqual([limiters, summary]);
  });

  it.each([
    [{ blockSize: 512, registers: 156 }, 'a block of 512 threads may have 128 registers per thread, not 156'],
    [{ dynamicShared: 232_449 }, 'a block may have 232448 B of shared memory, not 232449 B'],
    [{ dynamicShared: 50_000, maxDynamicShared: 49_152 }, 'may have 49152 B of dynamic shared memory'],
    [{ maxBlockSize: 128 }, "256 threads are more than the kernel's launch bounds of 128"],
    [{ arch: 'gfx1100', dynamicShared: 65_537 }, 'a block may have 65536 B of shared memory'],
  ])('gives 0, the reason and a remedy for %j', (change, reason) => {
    const result = occupancy({ ...h100, ...change });
    expect(result).toMatchObject({ blocksPerUnit: 0, occupancy: 0, reason: expect.stringContaining(reason) });
    expect(occupancy({ ...h100, ...change, ...result.next.change }).blocksPerUnit).toBeGreaterThan(0);
  });

  it('counts one CU in CU mode', () => {
    const query = { arch: 'gfx1100', blockSize: 128, registers: 24, staticShared: 40_960 };
    expect(occupancy(query).blocksPerUnit).toBe(3);
    expect(occupancy({ ...query, cuMode: true })).toMatchObject({ blocksPerUnit: 1, occupancy: 4 / 32 });
  });

  it('keeps dynamic LDS out of the figure of the compiler, which cannot see it', () => {
    expect(occupancy({ ...h100, arch: 'gfx942', dynamicShared: 65_536 })).toMatchObject({
      blocksPerUnit: 1,
      compilerWavesPerSimd: 8,
    });
  });

  it('advises changes that give what they promise, and that are no larger than needed', () =>
    holds((query) => {
      const { next, ...now } = occupancy(query);
      expect(next === null).toBe(now.occupancy === 1);
      if (!next) return;
      const after = { ...query, ...next.change };
      expect(occupancy(after)).toMatchObject({
        blocksPerUnit: next.blocksPerUnit,
        occupancy: next.occupancy,
      });
      expect(next.occupancy).toBeGreaterThan(now.occupancy);
      for (const field of ['registers', 'sgprs', 'barriers', 'staticShared', 'dynamicShared']) {
        if (!(field in next.change)) continue;
        const short = occupancy({ ...after, [field]: after[field] + 1 });
        expect(short.occupancy, field).toBeLessThanOrEqual(now.occupancy);
      }
    }));

  it.each([
    [{ blockSize: 2048 }, 'blockSize must be an integer from 1 to 1024; got 2048'],
    [{ blockSize: 0 }, 'got 0'],
    [{ blockSize: '256' }, 'got "256"'],
    [{ registers: undefined }, 'registers must be an integer from 0 to 255; got nothing'],
    [{ registers: NaN }, 'got NaN'],
    [{ dynamicShared: -1 }, 'dynamicShared must be'],
    [{ carveout: 101 }, 'carveout must be'],
    [{ arch: 'gfx942', waveSize: 32 }, 'waveSize on gfx942 must be 64; got 32'],
    [{ arch: 'gfx1100', agprs: 4 }, 'agprs must be 0 on gfx1100'],
  ])('refuses %j', (change, message) => {
    expect(() => occupancy({ ...h100, ...change })).toThrow(
      expect.objectContaining({ code: 'invalid-value', message: expect.stringContaining(message) }),
    );
  });
});

describe('architecture names', () => {
  it.each([
    [
      'sm_90',
      ['sm_90a', 'SM90', '9.0', '9.0a+PTX', '90', 'compute_90', 'H100', 'NVIDIA H100 80GB HBM3', 'gh200'],
    ],
    ['sm_100', ['sm_100f', '10.0', 'B200']],
    ['sm_80', ['A100', 'NVIDIA A100-SXM4-80GB', 'a30']],
    ['sm_86', ['A10', 'RTX A6000', 'GeForce RTX 3090']],
    ['sm_89', ['L40S', 'rtx 4090', 'RTX 6000 Ada']],
    ['gfx942', ['gfx942:sramecc+:xnack-', 'amdgcn-amd-amdhsa--gfx942', 'mi300x', 'AMD Instinct MI325X']],
    ['gfx90a', ['GFX90A', 'MI250X', 'mi210']],
    ['gfx11-generic', ['gfx11-generic']],
    ['gfx9-4-generic', ['gfx9-4-generic:xnack+']],
  ])('%s', (name, typed) => {
    expect(typed.map((text) => findArchitecture(text)?.name)).toEqual(typed.map(() => name));
  });

  it('names an architecture that the model does not know, and gives it no occupancy', () => {
    expect(['6.1', 'gfx803', 'banana', ''].map(architectureName)).toEqual([
      'sm_61',
      'gfx803',
      undefined,
      undefined,
    ]);
    for (const arch of ['sm_61', 'sm_91', 'gfx803', 'constructor', undefined, 90]) {
      expect(() => occupancy({ ...h100, arch })).toThrow(
        expect.objectContaining({ code: 'unknown-architecture' }),
      );
    }
  });
});

describe('limits from a device', () => {
  const limits = {
    waveSize: 32,
    threadsPerUnit: 2048,
    blocksPerUnit: 32,
    registersPerUnit: 65_536,
    sharedPerUnit: 233_472,
    sharedPerBlock: 232_448,
    sharedReserved: 1024,
    threadsPerBlock: 1024,
    clusters: true,
  };

  it("are the table's for an H100", () => {
    expect(architectureFromLimits({ ...limits, arch: 'sm_90' })).toEqual(findArchitecture('sm_90'));
  });

  it("keep NVIDIA's quarters for an NVIDIA part that is newer than the table", () => {
    const arch = architectureFromLimits({ ...limits, arch: 'sm_130', sharedPerUnit: 400 * 1024 });
    expect(occupancy({ arch, blockSize: 224, registers: 92 }).blocksPerUnit).toBe(2);
    expect(occupancy({ ...h100, arch, dynamicShared: 99 * 1024 }).blocksPerUnit).toBe(4);
  });
});

describe('planning a launch', () => {
  it('keeps the best block size within the launch bounds', () => {
    expect(suggestBlockSize({ ...h100, units: 2, maxBlockSize: 300 })).toEqual({
      blockSize: 256,
      minGridSize: 16,
    });
    expect(suggestBlockSize({ ...h100, units: 2, dynamicShared: 1e6 })).toEqual({
      blockSize: 0,
      minGridSize: 0,
    });
  });

  it('gives the shared memory still free at a wanted occupancy', () => {
    expect(freeSharedMemory(h100, { occupancy: 0.5 })).toBe(233_472 / 4 - 1024);
    expect(freeSharedMemory({ ...h100, staticShared: 40_000 }, { blocksPerUnit: 8 })).toBe(28_160 - 40_000);
    expect(freeSharedMemory({ ...h100, registers: 64 }, { occupancy: 1 })).toBeNull();
  });

  it('gives exactly the last byte that keeps the present occupancy', () =>
    holds((query) => {
      const blocks = occupancy(query).blocksPerUnit;
      if (blocks === 0) return;
      const at = (more) => occupancy({ ...query, dynamicShared: query.dynamicShared + more }).blocksPerUnit;
      const free = freeSharedMemory(query);
      expect(at(free)).toBe(blocks);
      expect(at(free + 1)).toBeLessThan(blocks);
    }));

  it("gives the cooperative capacity and a grid's tail", () => {
    expect(cooperativeCapacity({ ...h100, blockSize: 32, units: 132 })).toBe(4224);
    const tail = (gridSize) => gridTail({ ...h100, units: 100, gridSize });
    expect(tail(1000)).toEqual({ waves: 2, tailBlocks: 200, tailFill: 0.25, efficiency: 0.625 });
    expect(tail(800)).toEqual({ waves: 1, tailBlocks: 800, tailFill: 1, efficiency: 1 });
    expect(gridTail({ ...h100, dynamicShared: 1e6, units: 1, gridSize: 1 })).toBeNull();
  });

  it('draws curves that pass through the kernel itself and have every level', () =>
    holds((query) => {
      const curves = occupancyCurves(query);
      const blocks = occupancy(query).blocksPerUnit;
      const at = (curve, value) => curve.findLast((point) => point.value <= value).blocksPerUnit;
      const shared = query.staticShared + query.dynamicShared;
      expect(at(curves.registers, query.registers)).toBe(blocks);
      if (shared <= curves.shared.at(-1).value) expect(at(curves.shared, shared)).toBe(blocks);
      expect(curves.blockSize.find((point) => point.value >= query.blockSize).blocksPerUnit).toBe(blocks);
    }, 300));
});
