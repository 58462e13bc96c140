import { openDevice } from '@gpu/hip-native';
import {
  cooperativeUnits,
  countResident,
  deviceTopology,
  knownTopology,
  residentGrid,
  stalledPools,
} from '@gpu/occupancy/device';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { arrangeUnits } from '../../src/device/unit-ids.js';
import { amdUnits, MI300X, MI250X } from './amd-shapes.js';

afterEach(() => vi.unstubAllEnvs());

const sizes = (sets) => sets.map((units) => units.length);
const amd = (arch, units) => arrangeUnits({ vendor: 'amd', arch }, units);
const mi300x = amd('gfx942', amdUnits(MI300X));
const onePool = { dies: [[0, 1, 2, 3]], pools: [[0, 1, 2, 3]] };

describe('unit ids', () => {
  it.each([
    ['gfx942', [0x000, 0x011, 0x020, 0x100, 0x760], [3, 1, 1], [2, 1, 1, 1]],
    ['gfx90a', [0x00, 0x0d, 0x20, 0xe0], [4], [2, 1, 1]],
    ['gfx1100', [0x00, 0x10, 0x100, 0x110, 0xa0, 0x1a0], [6], [4, 2]],
    ['gfx1250', [0x000, 0x010, 0x100, 0x200, 0x1e20], [3, 1, 1], [2, 1, 1, 1]],
  ])('name the dies and engines of %s', (arch, units, dies, pools) => {
    expect(sizes(amd(arch, units).dies)).toEqual(dies);
    expect(sizes(amd(arch, units).pools)).toEqual(pools);
  });

  it('mean nothing on NVIDIA', () => {
    const units = [...Array(300).keys()];
    expect(arrangeUnits({ vendor: 'nvidia', arch: 'sm_100' }, units)).toEqual({
      dies: [units],
      pools: [units],
    });
  });
});

describe('room', () => {
  it('is all that is free on a device that is one pool', () => {
    expect(residentGrid(onePool, { blocksPerUnit: 8 })).toBe(32);
    expect(residentGrid(onePool, { blocksPerUnit: 8, held: [1], beside: 5 })).toBe(19);
    expect(stalledPools(onePool, [0, 1, 2])).toEqual([]);
    expect(stalledPools(onePool, [0, 1, 2, 3])).toHaveLength(1);
  });

  it('is set by the smallest engine on an MI300X', () => {
    expect(residentGrid(mi300x, { blocksPerUnit: 8 })).toBe(32 * 9 * 8);
    expect(residentGrid(mi300x, { blocksPerUnit: 8, beside: 1153 })).toBe(32 * 35);
    const small = mi300x.pools.find((pool) => pool.length === 9);
    expect(residentGrid(mi300x, { blocksPerUnit: 1, held: small.slice(1) })).toBe(32);
    expect(residentGrid(mi300x, { blocksPerUnit: 1, held: small, beside: 1 })).toBe(0);
    expect(stalledPools(mi300x, small.slice(1))).toEqual([]);
    expect(stalledPools(mi300x, new Set(small))).toEqual([small]);
  });

  it('refuses a count that is not one', () => {
    expect(() => residentGrid(onePool, { blocksPerUnit: NaN })).toThrow(/blocksPerUnit must be/);
  });

  it.each([
    [{ arch: 'sm_90', units: 132 }, '', 132],
    [{ arch: 'gfx90a', units: amdUnits(MI250X).length }, '', 96],
    [{ arch: 'gfx90a', units: 104 }, '0', 96],
    [{ arch: 'gfx90a', units: 96 }, '1', 96],
    [{ arch: 'gfx942', units: 304, dieCount: 8 }, '', 288],
    [{ arch: 'gfx942', units: 228 }, '', 216],
    [{ arch: 'gfx942', units: 38, dieCount: 1 }, '', 36],
    [{ arch: 'gfx1100', units: 42, dieCount: 1 }, '', 32],
    [{ arch: 'gfx1036', units: 1 }, '', 1],
    [{ arch: 'gfx950', units: 256, dieCount: 8 }, '', 256],
  ])('for a cooperative grid on %j with HSA_COOP_CU_COUNT=%s is %i units', (info, variable, units) => {
    vi.stubEnv('HSA_COOP_CU_COUNT', variable);
    expect(cooperativeUnits({ info })).toBe(units);
  });
});

it('finds every unit of the multi-die emulator once, and a grid that is resident from every die', async () => {
  vi.stubEnv('GPU_SDK_EMULATOR_MODEL', 'multi-die');
  await using device = await openDevice({ backend: 'emulator' });
  expect(knownTopology(device)).toBeUndefined();
  expect(cooperativeUnits(device)).toBe(24);
  const topology = await deviceTopology(device);
  expect(sizes(topology.dies)).toEqual([10, 10, 10]);
  expect(sizes(topology.pools)).toEqual([3, 3, 2, 2, 3, 2, 3, 2, 2, 3, 2, 3]);
  expect(topology).toMatchObject({ groups: topology.pools, source: 'unit-ids' });
  expect(await deviceTopology(device, { signal: AbortSignal.abort() })).toEqual(topology);
  expect(cooperativeUnits(device)).toBe(24);

  const grid = residentGrid(topology, { blocksPerUnit: 2 });
  const complete = { certain: [], oneMore: [] };
  for (const stream of topology.dies.map(() => device.createStream())) {
    const launch = { block: 32, dynamicShared: 32768, stream };
    complete.certain.push((await countResident(device, { ...launch, grid })).complete);
    complete.oneMore.push((await countResident(device, { ...launch, grid: grid + 1 })).complete);
  }
  expect(complete.certain).toEqual([true, true, true]);
  expect(complete.oneMore).toContain(false);
});
