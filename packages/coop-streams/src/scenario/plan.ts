/** Fits a scenario to a device, and refuses what that device cannot run. Nothing is launched here. */
import type { Device, Kernel } from '@gpu/hip-native';
import { formatDuration, InputError, invalid, parseSize, requireInteger } from '@gpu/report';
import type { LaunchShape, TracedStream } from '../trace/trace.js';
import { submissionOrder } from './order.js';
import type { Locate, Scenario, ScenarioLaunch, ScenarioStream } from './scenario.js';

const MAX_BLOCKS = 500_000;
const MAX_SERIAL_MS = 30_000;
const DEFAULT_DURATION_MS = 2;

export interface Plan {
  streams: TracedStream[];
  /** In the order of submission. */
  launches: LaunchShape[];
}

type Place = (key: keyof ScenarioLaunch) => string;

function priorityOf(device: Device, { priority = 'normal' }: ScenarioStream, place: string): number {
  const { least, greatest } = device.streamPriorities();
  if (typeof priority === 'number') return requireInteger(place, priority, greatest, least);
  return { high: greatest, normal: 0, low: least }[priority];
}

function capacityOf(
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

function blocksOf({ blocks, clusterSize = 1 }: ScenarioLaunch, capacity: number, place: string): number {
  if (typeof blocks !== 'string') {
    if ((blocks ?? clusterSize) % clusterSize === 0) return blocks ?? clusterSize;
    throw invalid(place, `a multiple of clusterSize, ${clusterSize}`, blocks, 'invalid-scenario');
  }
  const [percent, offset] = blocks.replaceAll(' ', '').split('%').map(Number) as [number, number];
  // 4.1 × 1000 is a hair under 4100 in binary.
  const count = Math.floor((capacity * percent) / 100 + 1e-9) + offset;
  if (count >= clusterSize) return count - (count % clusterSize);
  const least = clusterSize > 1 ? 'one cluster' : 'one block';
  throw invalid(place, `at least ${least}, of a capacity of ${capacity}`, blocks, 'invalid-scenario');
}

function shapeOf(kernel: Kernel, launch: ScenarioLaunch, at: Place): LaunchShape {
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
  const capacity = capacityOf(kernel, launch, threads, shared, at);
  if (capacity === 0) {
    throw new InputError(
      'scenario-over-capacity',
      `${at('threads')} with ${shared} bytes of shared memory do not fit on this device`,
    );
  }
  const blocks = blocksOf(launch, capacity, at('blocks'));
  if (kind === 'cooperative' && blocks > capacity) {
    const expected = `at most ${capacity}, the capacity for a cooperative grid of such blocks`;
    throw invalid(at('blocks'), expected, blocks, 'scenario-over-capacity');
  }
  const sizes = { blocks, capacity, threads, shared, ...(clusterSize && { clusterSize }) };
  return { name, stream, kind, ...sizes, durationMs, delayMs, waitFor };
}

/** How long a launch takes on an empty device. */
export function aloneMs({ blocks, capacity, durationMs, delayMs }: LaunchShape): number {
  return delayMs + Math.ceil(blocks / capacity) * durationMs;
}

function checkLimits(launches: LaunchShape[], locate: Locate): void {
  let [blocks, serialMs] = [0, 0];
  launches.forEach((launch, at) => {
    if ((blocks += launch.blocks) > MAX_BLOCKS) {
      const place = locate(['launches', at, 'blocks']);
      const message = `${place} brings the scenario to ${blocks} blocks, past the limit of ${MAX_BLOCKS}`;
      throw new InputError('scenario-too-large', message);
    }
    if ((serialMs += aloneMs(launch)) > MAX_SERIAL_MS) {
      const [total, limit] = [serialMs, MAX_SERIAL_MS].map(formatDuration);
      const place = locate(['launches', at, 'durationMs']);
      const message = `${place} brings the launches, run one after another, to ${total}, past the limit of ${limit}`;
      throw new InputError('scenario-too-large', message);
    }
  });
}

export function planScenario(kernel: Kernel, scenario: Scenario, locate: Locate): Plan {
  const launches = scenario.launches.map((launch, at) =>
    shapeOf(kernel, launch, (key) => locate(['launches', at, key])),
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
  };
}
