/** Signs that something other than the device's scheduler shaped a run. */
import { formatDuration } from '@gpu/report';
import { busyIntervals, type Interval } from './intervals.js';
import type { Trace } from './trace.js';

/** Well over the latency of a launch or an event, and well under a time slice. */
const NOTICEABLE_MS = 0.25;

/** Ends a series of repeats. Its message is the disturbance. */
export class Disturbed extends Error {}

export const LATE_HOST = 'the host had not queued all launches by the deadline';

/** How long a block sleeps between looks at the clock. */
export function napMs(durationMs: number): number {
  return Math.min(0.1, Math.max(0.01, durationMs / 100));
}

/** A block that did not look at the clock for many naps was off the device. */
export function stall(name: string, durationMs: number, longestGapMs: number): string | undefined {
  if (longestGapMs <= Math.max(NOTICEABLE_MS, 6 * napMs(durationMs))) return undefined;
  return `a block of ${name} stood still for ${formatDuration(longestGapMs)}`;
}

/** Another process's turn that falls between two launches stalls no block, but leaves a hole. */
export function idleness({ launches, spanMs }: Trace): string | undefined {
  const busy = launches
    .flatMap((launch): Interval[] => [
      ...busyIntervals(launch),
      ...(launch.timer ? [[launch.timer.startMs, launch.timer.endMs] as const] : []),
    ])
    .sort((a, b) => a[0] - b[0]);
  let [busyUntil, longestMs] = [0, 0];
  for (const [startMs, endMs] of busy) {
    longestMs = Math.max(longestMs, startMs - busyUntil);
    busyUntil = Math.max(busyUntil, endMs);
  }
  if (longestMs <= Math.max(NOTICEABLE_MS, 0.05 * spanMs)) return undefined;
  return `nothing of ours ran for ${formatDuration(longestMs)} while a launch was ready`;
}
