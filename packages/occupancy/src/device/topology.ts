import type { Device, Kernel } from '@gpu/hip-native';
import { type ClusterOccupancy, clusterOccupancy, type ClusterQuery } from '../model/clusters.js';
import { type CensusKernel, censusKernel, type CountOptions, takeCensus } from './census.js';
import { type KernelLaunch, kernelQuery } from './live-model.js';

/** A device's units, and the groups that they come in. */
export interface Topology {
  /** The id of every unit that took a block, rising. Ids may be sparse. */
  units: number[];
  /** The same ids by GPC or shader engine, in the order of each group's first id. */
  groups: number[][];
  /**
   * `clusters`: units that shared a cluster are in one group. `unit-ids`: AMD's ids name the engine.
   * `none`: the device shows no groups, so all units are in one.
   */
  source: 'clusters' | 'unit-ids' | 'none';
}

/** On AMD hardware, the bits of `gpu::unit_id()` above these are the die and the shader engine. */
const AMD_UNIT_BITS = 5;
/** Sizes with no common factor fall on different borders within a group, and so join its parts. */
const JOINING_SIZES = [3, 2, 5, 7];
const MAX_ROUNDS = 4;

async function findUnits(kernel: CensusKernel, options: CountOptions): Promise<number[]> {
  const { units, waveSize, limits } = kernel.device.info;
  // A unit holds two of these at most, so every unit gets one.
  const launch = { grid: 2 * units + 1, block: waveSize, dynamicShared: limits.sharedPerBlock };
  const { unitOfBlock } = await takeCensus(kernel, launch, options);
  return [...new Set(unitOfBlock)].filter((unit) => unit >= 0);
}

/** Fills the device with clusters of one size, and moves the units of each into one group. True if any moved. */
async function joinByClusters(
  kernel: CensusKernel,
  size: number,
  groupOf: Map<number, number>,
  options: CountOptions,
): Promise<boolean> {
  const shape = { block: kernel.device.info.waveSize, cluster: size };
  const clusters = kernel.maxActiveClusters(shape);
  if (clusters === 0) return false;
  const { unitOfBlock } = await takeCensus(kernel, { ...shape, grid: clusters * size }, options);
  let moved = false;
  for (const [block, unit] of unitOfBlock.entries()) {
    const first = unitOfBlock[block - (block % size)]!;
    if (unit < 0 || first < 0) continue;
    if (!groupOf.has(unit)) groupOf.set(unit, unit);
    const [from, to] = [groupOf.get(unit), groupOf.get(first)!];
    if (from === to) continue;
    for (const [member, group] of groupOf) if (group === from) groupOf.set(member, to);
    moved = true;
  }
  return moved;
}

/** Finds the device's units and groups by running blocks on it. It takes milliseconds, and needs the device idle. */
export async function discoverTopology(device: Device, options: CountOptions = {}): Promise<Topology> {
  const { capabilities, arch, waveSize } = device.info;
  const kernel = await censusKernel(device, 'light', options);
  const source = capabilities.clusterLaunch ? 'clusters' : arch.startsWith('gfx') ? 'unit-ids' : 'none';
  const start = (unit: number): number =>
    source === 'clusters' ? unit : source === 'unit-ids' ? unit >> AMD_UNIT_BITS : 0;
  const groupOf = new Map((await findUnits(kernel, options)).map((unit) => [unit, start(unit)]));

  if (source === 'clusters') {
    const largest = kernel.configure({ nonPortableClusters: true }).maxClusterSize({ block: waveSize });
    const sizes = [largest, ...JOINING_SIZES.filter((size) => size < largest)].filter((size) => size > 1);
    for (let round = 0, moved = true; moved && round < MAX_ROUNDS; round++) {
      moved = false;
      for (const size of sizes) moved = (await joinByClusters(kernel, size, groupOf, options)) || moved;
    }
  }

  const units = [...groupOf.keys()].sort((a, b) => a - b);
  const groups = [...new Set(units.map((unit) => groupOf.get(unit)))].map((group) =>
    units.filter((unit) => groupOf.get(unit) === group),
  );
  return { units, groups, source };
}

/** The model's answer for clusters of a loaded kernel, with its device's limits and discovered groups. */
export async function kernelClusterOccupancy(
  kernel: Pick<Kernel, 'device' | 'attributes'>,
  launch: KernelLaunch &
    Pick<ClusterQuery, 'clusterSize' | 'gridSize' | 'requiredClusterSize' | 'nonPortable'>,
  options: CountOptions = {},
): Promise<ClusterOccupancy> {
  const { groups } = await discoverTopology(kernel.device, options);
  return clusterOccupancy({
    ...launch,
    ...kernelQuery(kernel, launch),
    groups: groups.map((units) => units.length),
  });
}
