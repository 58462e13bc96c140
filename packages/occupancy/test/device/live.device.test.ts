import { runChecks } from '@gpu/check';
import { openDevice } from '@gpu/hip-native';
import { cooperativeCapacity } from '@gpu/occupancy';
import {
  checks,
  countResident,
  deviceArchitecture,
  discoverTopology,
  kernelClusterOccupancy,
  kernelOccupancy,
  residentGrid,
} from '@gpu/occupancy/device';
import { afterAll, expect, it } from 'vitest';

const device = await openDevice();
const { units, waveSize, limits, capabilities } = device.info;
afterAll(() => device.dispose());

const kernels = await device.loadKernels(new URL('../../kernels/residency.hip', import.meta.url));
const kernel = kernels.kernel('with_static_shared', ['ptr']);
const fat = { block: waveSize, dynamicShared: limits.sharedPerBlock };
const capacity = cooperativeCapacity({
  arch: deviceArchitecture(device),
  blockSize: waveSize,
  registers: 32,
  dynamicShared: fat.dynamicShared,
  units,
});

it('counts a grid that is certain to fit in full, and no more of a larger one than the device holds', async () => {
  const certain = residentGrid(await discoverTopology(device), { blocksPerUnit: capacity / units });
  const full = await countResident(device, { ...fat, grid: certain }, { quietMs: 1000 });
  expect(full).toMatchObject({ blocks: certain, complete: true, timedOut: false });
  const over = await countResident(device, { ...fat, grid: 3 * capacity }, { quietMs: 5 });
  expect(over).toMatchObject({ complete: false, timedOut: false });
  // On a device whose pools are even, these two bounds are the same.
  expect(over.blocks).toBeGreaterThanOrEqual(certain);
  expect(over.blocks).toBeLessThanOrEqual(capacity);
  expect(new Set(over.unitOfBlock.filter((unit) => unit >= 0)).size).toBeGreaterThanOrEqual(
    (certain * units) / capacity,
  );
});

it.skipIf(!capabilities.cooperativeLaunch)('counts a cooperative grid of three dimensions', async () => {
  const launch = { grid: [2, 3, 2], block: [11, 3, 3], cooperative: true };
  expect(await countResident(device, launch, { quietMs: 1000 })).toMatchObject({
    blocks: 12,
    complete: true,
  });
});

it('ends a count at its deadline, and says so', async () => {
  const count = await countResident(device, { ...fat, grid: capacity + 1 }, { quietMs: 5, deadlineMs: 5 });
  expect(count).toMatchObject({ complete: false, timedOut: true });
});

it('puts every unit in one group, one die and one pool, the same each time', async () => {
  const topology = await discoverTopology(device);
  expect(topology.units).toHaveLength(units);
  for (const sets of [topology.groups, topology.dies, topology.pools]) {
    expect(sets.flat().sort((a, b) => a - b)).toEqual(topology.units);
  }
  expect(await discoverTopology(device)).toEqual(topology);
});

it("gives the runtime's answer for a loaded kernel, with its static shared memory", () => {
  const launch = { blockSize: 128, dynamicShared: 12 * 1024 };
  const { blocksPerUnit, limiters } = kernelOccupancy(kernel, launch);
  expect(limiters).toEqual(['shared']);
  // On RDNA, HIP counts half of the LDS.
  if (!deviceArchitecture(device).rdna) expect(blocksPerUnit).toBe(kernel.maxActiveBlocks(launch));
});

it.skipIf(!capabilities.clusterLaunch)("gives the runtime's answer for its clusters", async () => {
  const dynamicShared = 20 * 1024;
  const model = await kernelClusterOccupancy(kernel, {
    blockSize: 256,
    dynamicShared,
    clusterSize: [2, 2, 1],
  });
  expect(model.maxActiveClusters).toBe(
    kernel.maxActiveClusters({ block: 256, dynamicShared, cluster: [2, 2, 1] }),
  );
});

it('passes its checks', async () => {
  const { results } = await runChecks(checks, { device: 0 });
  const clusters = capabilities.clusterLaunch ? 'pass' : 'skip';
  const blocks = device.info.backend === 'hip' ? expect.stringMatching(/^(pass|warn)$/) : 'pass';
  expect(
    results.map(({ status }) => status),
    JSON.stringify(results),
  ).toEqual([blocks, clusters, clusters]);
});
