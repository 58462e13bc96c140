import type { Verdict } from '@gpu/check';
import { formatCount } from '@gpu/core';
import type { Device } from '@gpu/hip-native';
import { pooledTopology } from '@gpu/occupancy/device';
import { residentBlocks } from '../grid/capacity.js';
import { traceKernels } from '../kernels.js';
import { peakResident } from '../trace/intervals.js';
import { disturbedVerdict } from '../verdict/judge.js';
import { measureScenario, type RepeatSettings } from '../verdict/measure.js';

/** More than any current GPU runs kernels at once. */
const MOST_STREAMS = 160;
/** Long enough for the last stream's launch to reach the device while the first one's is still there. */
const DURATION_MS = 5;

/** Gives many streams one small launch each, and counts those that run at once. */
export async function probeQueues(device: Device, settings: RepeatSettings): Promise<Verdict> {
  const { timed_blocks: kernel } = await traceKernels(device, settings);
  const pools = (await pooledTopology(device, settings))?.pools.length ?? 1;
  // Every launch's one block may be dealt to the same pool, and a wait for room there says nothing about queues.
  const room = Math.floor(residentBlocks(kernel, { blockSize: device.info.waveSize }) / pools);
  const streams = Math.min(MOST_STREAMS, room);
  const launches = Array.from({ length: streams }, (_, at) => ({ name: `${at}`, durationMs: DURATION_MS }));
  const { trace, disturbance } = await measureScenario(device, { launches }, settings);
  if (disturbance) return disturbedVerdict(disturbance);
  const atOnce = peakResident({
    blockStartMs: trace.launches.map(({ startMs }) => startMs),
    blockEndMs: trace.launches.map(({ endMs }) => endMs),
  });
  return {
    status: 'pass',
    summary:
      atOnce === streams
        ? `all ${formatCount(streams, 'stream')} that were tried ran at once`
        : `${atOnce} of ${streams} streams ran at once`,
    measurements: {
      concurrentStreams: { value: atOnce, kind: 'capacity' },
      streamsTried: { value: streams, kind: 'info' },
    },
  };
}
