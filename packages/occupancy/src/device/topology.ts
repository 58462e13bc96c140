import { distinct, groupBy } from '@gpu/core';
import type { Device, Kernel, WaitOptions } from '@gpu/hip-native';
import { type ClusterOccupancy, clusterOccupancy, type ClusterQuery } from '../model/clusters.js';
import { type CountingKernel, countingKernel, type CountOptions, countBlocks } from './residency.js';
import { type KernelLaunch, kernelQuery } from './live-model.js';
import { arrangeUnits, dealsInTurn } from './unit-ids.js';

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
  /** The same ids by die. Discovery always gives this. */
  dies?: number[][];
  /**
   * The sets of units to which blocks are dealt in turn, whether or not they have room: on AMD, the shader engines.
   * A device that gives a block to any unit with room is one pool. Discovery always gives this.
   */
  pools?: number[][];
}

/** Sizes with no common factor fall on different borders within a group, and so join its parts. */
const JOINING_SIZES = [3, 2, 5, 7];
const MAX_ROUNDS = 4;

export type DiesAndPools = Pick<Required<Topology>, 'dies' | 'pools'>;

const known = new WeakMap<Device, Required<Topology>>();

/** Each caller gets a copy of its own. Every hold asks for one, and `structuredClone` would add a tenth to its time. */
function copyOf({ units, groups, source, dies, pools }: Required<Topology>): Required<Topology> {
  const copy = (sets: number[][]): number[][] => sets.map((set) => [...set]);
  return { units: [...units], groups: copy(groups), source, dies: copy(dies), pools: copy(pools) };
}

/** The ids of the units that blocks get onto, rising. */
async function findUnits(kernel: CountingKernel, options: CountOptions): Promise<number[]> {
  const { info } = kernel.device;
  const found = new Set<number>();
  const fill = async (grid: number, passing: number[]): Promise<void> => {
    // A unit holds two of these blocks at most.
    const launch = { grid, block: info.waveSize, dynamicShared: info.limits.sharedPerBlock };
    for (const unit of (await countBlocks(kernel, launch, options, passing)).unitOfBlock)
      if (unit >= 0) found.add(unit);
  };
  await fill(2 * info.units + 1, []);
  // The first pool to fill up held back the blocks of larger ones, so each is filled again by itself.
  const { pools } = arrangeUnits(info, [...found]);
  for (const pool of pools.length > 1 ? pools : []) {
    await fill(4 * info.units, pools.filter((other) => other !== pool).flat());
  }
  return distinct(found);
}

/**
 * The dies and the pools, or none of either on a device that is known to be one pool. It launches no clusters, which
 * could wait for ever for a busy unit.
 */
export async function findPools(kernel: CountingKernel, options: CountOptions): Promise<DiesAndPools> {
  const { info } = kernel.device;
  return arrangeUnits(info, dealsInTurn(info) ? await findUnits(kernel, options) : []);
}

/** Fills the device with clusters of one size, and moves the units of each into one group. True if any moved. */
async function joinByClusters(
  kernel: CountingKernel,
  size: number,
  groupOf: Map<number, number>,
  options: CountOptions,
): Promise<boolean> {
  const shape = { block: kernel.device.info.waveSize, cluster: size };
  const clusters = kernel.maxActiveClusters(shape);
  if (clusters === 0) return false;
  const { unitOfBlock } = await countBlocks(kernel, { ...shape, grid: clusters * size }, options);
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

async function groupByClusters(
  kernel: CountingKernel,
  found: number[],
  options: CountOptions,
): Promise<Map<number, number>> {
  const groupOf = new Map(found.map((unit) => [unit, unit]));
  const largest = kernel
    .configure({ nonPortableClusters: true })
    .maxClusterSize({ block: kernel.device.info.waveSize });
  const sizes = [largest, ...JOINING_SIZES.filter((size) => size < largest)].filter((size) => size > 1);
  for (let round = 0, moved = true; moved && round < MAX_ROUNDS; round++) {
    moved = false;
    for (const size of sizes) moved = (await joinByClusters(kernel, size, groupOf, options)) || moved;
  }
  return groupOf;
}

async function findTopology(device: Device, options: CountOptions): Promise<Required<Topology>> {
  const { info } = device;
  const kernel = await countingKernel(device, 'light', options);
  const found = await findUnits(kernel, options);
  const { dies, pools } = arrangeUnits(info, found);
  if (pools.length > 1 || !info.capabilities.clusterLaunch) {
    return {
      units: found,
      groups: structuredClone(pools),
      source: pools.length > 1 ? 'unit-ids' : 'none',
      dies,
      pools,
    };
  }
  const groupOf = await groupByClusters(kernel, found, options);
  const units = distinct(groupOf.keys());
  return {
    units,
    groups: [...groupBy(units, (unit) => groupOf.get(unit)).values()],
    source: 'clusters',
    ...arrangeUnits(info, units),
  };
}

/** Finds how the device's units are arranged, by running blocks on it. It takes milliseconds, and needs the device idle. */
export async function discoverTopology(
  device: Device,
  options: CountOptions = {},
): Promise<Required<Topology>> {
  const topology = await findTopology(device, options);
  if (topology.units.length >= (known.get(device)?.units.length ?? 0)) known.set(device, copyOf(topology));
  return topology;
}

/** The fullest topology that has been discovered on the device so far. It launches nothing, so it is safe beside a hold. */
export function knownTopology(device: Device): Required<Topology> | undefined {
  const topology = known.get(device);
  return topology && copyOf(topology);
}

/** The device's topology. It is discovered once, and again only while some of the device's units have not been found. */
export async function deviceTopology(
  device: Device,
  options: CountOptions = {},
): Promise<Required<Topology>> {
  const topology = knownTopology(device);
  return topology && topology.units.length >= device.info.units
    ? topology
    : discoverTopology(device, options);
}

/** The model's answer for clusters of a loaded kernel, with its device's limits and discovered groups. */
export async function kernelClusterOccupancy(
  kernel: Pick<Kernel, 'device' | 'attributes'>,
  launch: KernelLaunch &
    Pick<ClusterQuery, 'clusterSize' | 'gridSize' | 'requiredClusterSize' | 'nonPortable'>,
  options: CountOptions = {},
): Promise<ClusterOccupancy> {
  const { groups } = await deviceTopology(kernel.device, options);
  return clusterOccupancy({
    ...launch,
    ...kernelQuery(kernel, launch),
    groups: groups.map((units) => units.length),
  });
}

/**
 * The topology of a device that deals blocks to several pools, and nothing for a device that is one pool. Whatever
 * sizes a grid awaits this first, so that its sizes do not depend on what ran before it.
 */
export async function pooledTopology(
  device: Device,
  options: WaitOptions = {},
): Promise<Required<Topology> | undefined> {
  const topology = dealsInTurn(device.info) ? await deviceTopology(device, options) : undefined;
  return topology && topology.pools.length > 1 ? topology : undefined;
}
