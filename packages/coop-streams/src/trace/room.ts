/** When the device had room for a launch. */
import { getOrCreate } from '@gpu/core';
import type { Interval } from './intervals.js';
import type { Trace, TracedLaunch } from './trace.js';

/** Sums of shares are not exact. */
const ROUNDING = 1e-7;

/** Cooperative launches may be kept to fewer units than the pools have, so they count against this limit too. */
const COOPERATIVE_LIMIT = -1;

/** The part that one block takes of a pool, which is named by its index, or of the cooperative limit. */
type Share = [limit: number, part: number];
type Change = [timeMs: number, ...Share];

/** Gives the index of a unit's pool. A device whose trace lists no pools is one pool. */
export function poolFinder({ pools = [] }: Trace): (unit: number | undefined) => number {
  const indices = new Map<unknown, number>(pools.flatMap((units, at) => units.map((unit) => [unit, at])));
  return (unit) => indices.get(unit) ?? 0;
}

/** Gives the longest stretch, within a time before a launch started, for which all of it would have fitted. */
export type LongestRoom = (launch: TracedLaunch, within: Interval) => number;

/**
 * Blocks are dealt to pools whether or not those have room. So a launch fitted only while each pool had room for
 * the blocks that went to it, however much was free in the others.
 */
export function roomIn(trace: Trace): LongestRoom {
  const poolOf = poolFinder(trace);
  const sharesOf = ({ kind, capacity, blocksPerUnit }: TracedLaunch, unit: number | undefined): Share[] => {
    if (!trace.pools) return [[0, 1 / capacity]];
    const pool = poolOf(unit);
    const ofPool: Share = [pool, 1 / (blocksPerUnit! * trace.pools[pool]!.length)];
    return kind === 'cooperative' ? [ofPool, [COOPERATIVE_LIMIT, 1 / capacity]] : [ofPool];
  };

  const allChanges = (): Change[] => {
    const changes: Change[] = [];
    for (const launch of trace.launches) {
      const add = (startMs: number, endMs: number, shares: Share[]): void =>
        shares.forEach(([limit, part]) => changes.push([startMs, limit, part], [endMs, limit, -part]));
      const { blockUnit, blockStartMs, blockEndMs, timer } = launch;
      blockUnit.forEach((unit, block) =>
        add(blockStartMs[block]!, blockEndMs[block]!, sharesOf(launch, unit)),
      );
      if (timer) add(timer.startMs, timer.endMs, sharesOf({ ...launch, kind: 'ordinary' }, timer.unit));
    }
    return changes.sort((a, b) => a[0] - b[0]);
  };

  let changes: Change[] | undefined;
  const roomFor = (launch: TracedLaunch): Interval[] => {
    const taken = new Map<number, number>();
    const exceeded = new Set<number>();
    const take = ([limit, part]: Share): void => {
      taken.set(limit, (taken.get(limit) ?? 0) + part);
      if (taken.get(limit)! > 1 + ROUNDING) exceeded.add(limit);
      else exceeded.delete(limit);
    };
    for (const unit of launch.blockUnit) sharesOf(launch, unit).forEach(take);
    const intervals: Interval[] = [];
    let since = 0;
    for (const [timeMs, limit, part] of (changes ??= allChanges())) {
      if (!taken.has(limit)) continue;
      const fitted = exceeded.size === 0;
      take([limit, part]);
      if (!fitted) since = timeMs;
      else if (exceeded.size > 0) intervals.push([since, timeMs]);
    }
    return exceeded.size === 0 ? [...intervals, [since, Infinity]] : intervals;
  };

  const known = new Map<TracedLaunch, Interval[]>();
  return (launch, [fromMs, untilMs]) => {
    const intervals = getOrCreate(known, launch, () => roomFor(launch));
    const lengthOf = ([startMs, endMs]: Interval): number =>
      Math.min(endMs, untilMs) - Math.max(startMs, fromMs);
    return intervals.reduce((longest, interval) => Math.max(longest, lengthOf(interval)), 0);
  };
}
