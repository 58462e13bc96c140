/** Fits a scenario to a device, and refuses what that device cannot run. Nothing is launched here. */
import { formatDuration, InputError, invalid, parseSize, requireInteger, roundDown } from '@gpu/core';
import type { Device, Kernel } from '@gpu/hip-native';
import { cooperativeUnits, residentGrid, type Topology } from '@gpu/occupancy/device';
import { runtimeBlocksPerUnit } from '../grid/capacity.js';
import type { LaunchShape, TracedStream } from '../trace/trace.js';
import { submissionOrder } from './order.js';
import {
  pathText,
  type Locate,
  type Scenario,
  type ScenarioLaunch,
  type ScenarioStream,
} from './scenario.js';

const MAX_BLOCKS = 500_000;
const MAX_SERIAL_MS = 30_000;
const DEFAULT_DURATION_MS = 2;

export interface Plan {
  streams: TracedStream[];
  /** In the order of submission. */
  launches: LaunchShape[];
  pools?: number[][];
}

/** Nothing stands for a device that is one pool. */
type PooledTopology = Required<Topology> | undefined;

type Place = (key: keyof ScenarioLaunch) => string;

function priorityOf(device: Device, { priority = 'normal' }: ScenarioStream, place: string): number {
  const { least, greatest } = device.streamPriorities();
  if (typeof priority === 'number') return requireInteger(place, priority, greatest, least);
  return { high: greatest, normal: 0, low: least }[priority];
}

/** The runtime's answer for how many of a launch's blocks fit, which takes the device to be one pool. */
function runtimeCapacity(
  kernel: Kernel,
  launch: ScenarioLaunch,
  threads: number,
  shared: number,
  at: Place,
): number {
  const { capabilities, name } = kernel.device.info;
  const { kind, clusterSize = 1 } = launch;
  if (
    (kind === 'cooperative' && !capabilities.cooperativeLaunch) ||
    (kind === 'cluster' && !capabilities.clusterLaunch)
  ) {
    throw new InputError('scenario-unsupported', `${at('kind')} is ${kind}, and ${name} has no such launch`);
  }
  if (kind !== 'cluster') return kernel.maxCooperativeBlocks({ blockSize: threads, dynamicShared: shared });
  const query = { block: threads, dynamicShared: shared };
  requireInteger(at('clusterSize'), clusterSize, 1, kernel.maxClusterSize(query));
  return clusterSize * kernel.maxActiveClusters({ ...query, cluster: clusterSize });
}

/** Each pool is dealt as many clusters as the next, so the smallest pool sets the capacity of all. */
function pooledCapacity(
  device: Device,
  topology: Required<Topology>,
  { kind, clusterSize = 1 }: ScenarioLaunch,
  blocksPerUnit: number,
): number {
  const units = kind === 'cooperative' ? cooperativeUnits(device) : device.info.units;
  const blocks = Math.min(blocksPerUnit * units, residentGrid(topology, { blocksPerUnit }));
  return roundDown(blocks, clusterSize * topology.pools.length);
}

/**
 * A share gives each pool the same number of blocks, rounding up only where it adds some. So shares that sum to
 * 100% fit together, whichever die each one's queue starts on.
 */
function blocksOf(launch: ScenarioLaunch, capacity: number, pools: number, place: string): number {
  const { blocks, clusterSize = 1 } = launch;
  if (typeof blocks !== 'string') {
    if ((blocks ?? clusterSize) % clusterSize === 0) return blocks ?? clusterSize;
    throw invalid(place, `a multiple of clusterSize, ${clusterSize}`, blocks, 'invalid-scenario');
  }
  const [percent, offset] = blocks.replaceAll(' ', '').split('%').map(Number) as [number, number];
  // 4.1 × 1000 is a hair under 4100 in binary.
  const clusters = Math.floor((Math.floor((capacity * percent) / 100 + 1e-9) + offset) / clusterSize);
  const forEachPool = (offset > 0 ? Math.ceil : Math.floor)(clusters / pools);
  if (clusters > 0) return (forEachPool * pools || clusters) * clusterSize;
  const least = clusterSize > 1 ? 'one cluster' : 'one block';
  throw invalid(place, `at least ${least}, of a capacity of ${capacity}`, blocks, 'invalid-scenario');
}

function shapeOf(kernel: Kernel, topology: PooledTopology, launch: ScenarioLaunch, at: Place): LaunchShape {
  const { name, stream = name, kind = 'ordinary', clusterSize, waitFor = [] } = launch;
  const { durationMs = DEFAULT_DURATION_MS, delayMs = 0 } = launch;
  const { maxBlockSize, maxDynamicShared } = kernel.attributes();
  const threads = requireInteger(
    at('threads'),
    launch.threads ?? kernel.device.info.waveSize,
    1,
    maxBlockSize,
  );
  const shared = requireInteger(
    at('shared'),
    parseSize(launch.shared ?? 0, at('shared')),
    0,
    maxDynamicShared,
  );
  const accepted = runtimeCapacity(kernel, launch, threads, shared, at);
  const blocksPerUnit = runtimeBlocksPerUnit(kernel, { blockSize: threads, dynamicShared: shared });
  const capacity = topology
    ? Math.min(accepted, pooledCapacity(kernel.device, topology, launch, blocksPerUnit))
    : accepted;
  if (capacity === 0) {
    throw new InputError(
      'scenario-over-capacity',
      `${at('threads')} with ${shared} bytes of shared memory do not fit on this device`,
    );
  }
  const blocks = blocksOf(launch, capacity, topology?.pools.length ?? 1, at('blocks'));
  // These blocks meet no barrier, so a count may try any grid that the runtime accepts, and see whether it splits.
  const most = typeof launch.blocks === 'string' ? capacity : accepted;
  if (kind === 'cooperative' && blocks > most) {
    const expected = `at most ${most}, the capacity for a cooperative grid of such blocks`;
    throw invalid(at('blocks'), expected, blocks, 'scenario-over-capacity');
  }
  const sizes = {
    blocks,
    capacity,
    ...(topology && { blocksPerUnit }),
    threads,
    shared,
    ...(clusterSize && { clusterSize }),
  };
  return { name, stream, kind, ...sizes, durationMs, delayMs, waitFor };
}

/** How long launches take on an empty device, one after another. */
export function serialMs(launches: LaunchShape[]): number {
  return launches.reduce(
    (sum, { blocks, capacity, durationMs, delayMs }) =>
      sum + delayMs + Math.ceil(blocks / capacity) * durationMs,
    0,
  );
}

function checkLimits(launches: LaunchShape[], locate: Locate): void {
  let [blocks, totalMs] = [0, 0];
  launches.forEach((launch, at) => {
    if ((blocks += launch.blocks) > MAX_BLOCKS) {
      const place = locate(['launches', at, 'blocks']);
      const message = `${place} brings the scenario to ${blocks} blocks, past the limit of ${MAX_BLOCKS}`;
      throw new InputError('scenario-too-large', message);
    }
    if ((totalMs += serialMs([launch])) > MAX_SERIAL_MS) {
      const [total, limit] = [totalMs, MAX_SERIAL_MS].map(formatDuration);
      const place = locate(['launches', at, 'durationMs']);
      const message = `${place} brings the launches, run one after another, to ${total}, past the limit of ${limit}`;
      throw new InputError('scenario-too-large', message);
    }
  });
}

export function planScenario(
  kernel: Kernel,
  topology: PooledTopology,
  scenario: Scenario,
  locate: Locate = pathText,
): Plan {
  const launches = scenario.launches.map((launch, at) =>
    shapeOf(kernel, topology, launch, (key) => locate(['launches', at, key])),
  );
  checkLimits(launches, locate);
  const priorities = new Map(
    scenario.streams?.map((stream, at) => [
      stream.name,
      priorityOf(kernel.device, stream, locate(['streams', at, 'priority'])),
    ]),
  );
  const names = new Set([...priorities.keys(), ...launches.map(({ stream }) => stream)]);
  return {
    streams: [...names].map((name) => ({ name, priority: priorities.get(name) ?? 0 })),
    launches: submissionOrder(scenario, locate).map((at) => launches[at]!),
    pools: topology?.pools,
  };
}
