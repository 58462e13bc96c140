import type { TracedLaunch } from './trace.js';

export type Interval = readonly [startMs: number, endMs: number];

type Blocks = Pick<TracedLaunch, 'blockStartMs' | 'blockEndMs'>;

export function sorted(times: readonly number[]): Float64Array {
  return Float64Array.from(times).sort();
}

/** Calls `visit` at each start and end, in order of time, with the blocks that are then resident. */
function walkIntervals(blocks: Blocks, visit: (timeMs: number, resident: number) => void): void {
  const [starts, ends] = [sorted(blocks.blockStartMs), sorted(blocks.blockEndMs)];
  for (let [started, ended] = [0, 0]; ended < ends.length;) {
    const timeMs =
      started < starts.length && starts[started]! < ends[ended]! ? starts[started++] : ends[ended++];
    visit(timeMs!, started - ended);
  }
}

export function peakResident(blocks: Blocks): number {
  let peak = 0;
  walkIntervals(blocks, (_, resident) => (peak = Math.max(peak, resident)));
  return peak;
}

const known = new WeakMap<Blocks, Interval[]>();

/** The times at which a launch had a block on the device. */
export function busyIntervals(blocks: Blocks): Interval[] {
  if (known.has(blocks)) return known.get(blocks)!;
  const intervals: Interval[] = [];
  let since: number | undefined;
  walkIntervals(blocks, (timeMs, resident) => {
    since ??= timeMs;
    if (resident > 0) return;
    intervals.push([since, timeMs]);
    since = undefined;
  });
  known.set(blocks, intervals);
  return intervals;
}

/** For how long both launches had a block on the device. */
export function overlapMs(one: Blocks, other: Blocks): number {
  const [left, right] = [busyIntervals(one), busyIntervals(other)];
  let total = 0;
  for (let [i, j] = [0, 0]; i < left.length && j < right.length;) {
    const [a, b] = [left[i]!, right[j]!];
    total += Math.max(0, Math.min(a[1], b[1]) - Math.max(a[0], b[0]));
    if (a[1] < b[1]) i++;
    else j++;
  }
  return total;
}

/** Blocks that take over the slots of a launch as it drains share the device with it for a moment. */
export function handoverMs(one: TracedLaunch, other: TracedLaunch): number {
  return Math.min(0.1, 0.05 * one.durationMs, 0.05 * other.durationMs);
}

/** Whether two launches ran at once for longer than a handover. */
export function overlapped(one: TracedLaunch, other: TracedLaunch): boolean {
  return overlapMs(one, other) > handoverMs(one, other);
}

export function startedAfter(later: TracedLaunch, earlier: TracedLaunch): boolean {
  return later.startMs >= earlier.endMs - handoverMs(later, earlier);
}

/** Times are stored to the nanosecond, which no device's clock beats. */
export function roundMs(ms: number): number {
  return Math.round(ms * 1e6) / 1e6;
}
