/** When the device had room for a launch. Each block takes one part in its launch's capacity. */
import type { Interval } from './intervals.js';
import type { Trace, TracedLaunch } from './trace.js';

/** Sums of shares are not exact. */
const ROUNDING = 1e-7;

type Change = [timeMs: number, share: number];

function changesOf({ launches }: Trace): Change[] {
  const changes: Change[] = [];
  for (const { blockStartMs, blockEndMs, timer, capacity } of launches) {
    const add = (startMs: number, endMs: number): number =>
      changes.push([startMs, 1 / capacity], [endMs, -1 / capacity]);
    blockStartMs.forEach((startMs, block) => add(startMs, blockEndMs[block]!));
    if (timer) add(timer.startMs, timer.endMs);
  }
  return changes.sort((a, b) => a[0] - b[0]);
}

function roomFor({ blocks, capacity }: TracedLaunch, changes: Change[]): Interval[] {
  const intervals: Interval[] = [];
  let [taken, since] = [blocks / capacity, 0];
  for (const [timeMs, share] of changes) {
    if (taken <= 1 + ROUNDING && taken + share > 1 + ROUNDING) intervals.push([since, timeMs]);
    if (taken > 1 + ROUNDING) since = timeMs;
    taken += share;
  }
  return taken <= 1 + ROUNDING ? [...intervals, [since, Infinity]] : intervals;
}

/** Gives the longest stretch, within a time before a launch started, for which all of it would have fitted. */
export type LongestRoom = (launch: TracedLaunch, within: Interval) => number;

export function roomIn(trace: Trace): LongestRoom {
  let changes: Change[] | undefined;
  const known = new Map<TracedLaunch, Interval[]>();
  return (launch, [fromMs, untilMs]) => {
    if (!known.has(launch)) known.set(launch, roomFor(launch, (changes ??= changesOf(trace))));
    const lengthOf = ([startMs, endMs]: Interval): number =>
      Math.min(endMs, untilMs) - Math.max(startMs, fromMs);
    return known.get(launch)!.reduce((longest, interval) => Math.max(longest, lengthOf(interval)), 0);
  };
}
