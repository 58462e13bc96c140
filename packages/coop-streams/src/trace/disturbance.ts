/** Signs that something other than the device's scheduler shaped a run. */
import { formatDuration } from '@gpu/core';
import type { Device } from '@gpu/hip-native';
import type { Topology } from '@gpu/occupancy/device';
import { busyIntervals, type Interval } from './intervals.js';
import type { Trace } from './trace.js';

/** Well over the latency of a launch or an event, and well under a time slice. */
const NOTICEABLE_MS = 0.25;

export interface Disturbance {
  cause: 'other-work' | 'late-host' | 'clocks';
  text: string;
}

export const LATE_HOST: Disturbance = {
  cause: 'late-host',
  text: 'the host had not queued all launches by the deadline',
};

export function otherWork(text: string): Disturbance {
  return { cause: 'other-work', text };
}

/** Ends a series of repeats. */
export class Disturbed extends Error {
  constructor(readonly disturbance: Disturbance) {
    super(disturbance.text);
  }
}

/** Grids that were sized by part of a topology would fit, and would be taken for the device's capacity. */
export function missingUnits({ info }: Device, topology: Topology | undefined): Disturbance | undefined {
  if (!topology || topology.units.length >= info.units) return undefined;
  return otherWork(`only ${topology.units.length} of ${info.units} units took a block`);
}

/** How long a block sleeps between looks at the clock. */
export function napMs(durationMs: number): number {
  return Math.min(0.1, Math.max(0.01, durationMs / 100));
}

/** A block that did not look at the clock for many naps was off the device. So was one that changed its unit. */
export function interruption(
  name: string,
  durationMs: number,
  { longestGapMs, moved }: { longestGapMs: number; moved: boolean },
): Disturbance | undefined {
  if (moved) return otherWork(`a block of ${name} was moved to another unit while it ran`);
  if (longestGapMs <= Math.max(NOTICEABLE_MS, 6 * napMs(durationMs))) return undefined;
  return otherWork(`a block of ${name} stood still for ${formatDuration(longestGapMs)}`);
}

/** Another process's turn that falls between two launches stalls no block, but leaves a hole. */
export function idleness({ launches, spanMs }: Trace): Disturbance | undefined {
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
  return otherWork(`nothing of ours ran for ${formatDuration(longestMs)} while a launch was ready`);
}
