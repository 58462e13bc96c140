/** The scheduling policy that a trace shows, in words. */
import { handoverMs, overlapped, sorted, startedAfter } from './intervals.js';
import { poolFinder, roomIn, type LongestRoom } from './room.js';
import type { Trace, TracedLaunch } from './trace.js';

const WORDS = {
  'cooperative-overlapped': 'cooperative launches overlapped while both fitted',
  'cooperative-serialized': 'cooperative launches took turns although both fitted',
  'cooperative-queued': 'a cooperative launch waited for another when there was no room for both',
  'cooperative-split': 'a cooperative launch was never on the device as a whole',
  'ordinary-beside-cooperative': 'an ordinary launch ran beside a cooperative one',
  'ordinary-excluded': 'an ordinary and a cooperative launch took turns although both fitted',
  'ordinary-queued': 'an ordinary launch and another took turns when there was no room for both',
  'ordinary-overlapped': 'ordinary launches on different streams overlapped',
  'ordinary-serialized': 'ordinary launches on different streams took turns although both fitted',
  'in-rounds': "some of a launch's blocks started only when others had ended",
  'priority-honoured': 'a more urgent launch went ahead of blocks that were waiting',
  'priority-ignored': 'waiting blocks went ahead of a more urgent launch',
  'held-by-delay': "a cooperative launch waited for the slot that another launch's delay held",
};

/** Something that a trace shows. Cluster launches count as ordinary ones. */
export interface Statement {
  id: keyof typeof WORDS;
  /** @minLength 1 */
  text: string;
  /** The launches, or the pairs of them, of which it is true. A pair is in order of start, or of urgency. */
  cases: string[][];
}

type Id = Statement['id'];

/** The time that a launch may take to reach the dispatcher once it is ready. */
const LATENCY_MS = 0.05;

/** Blocks that fill slots in the same round as an urgent launch may start a moment before it. */
export const FEW_AHEAD = 0.25;

const isCooperative = ({ kind }: TracedLaunch): boolean => kind === 'cooperative';

/** Whether `second` is cooperative and was behind another such launch for as long, which explains its wait. */
function behindCooperative({ launches }: Trace, first: TracedLaunch, second: TracedLaunch): boolean {
  const explains = (other: TracedLaunch): boolean =>
    isCooperative(other) &&
    startedAfter(second, other) &&
    other.endMs >= first.endMs - handoverMs(first, other);
  return isCooperative(second) && launches.some(explains);
}

function sharing(
  trace: Trace,
  longestRoom: LongestRoom,
  first: TracedLaunch,
  second: TracedLaunch,
): Id | undefined {
  const cooperative = [first, second].filter(isCooperative).length;
  if (overlapped(first, second)) {
    if (cooperative < 2) return cooperative ? 'ordinary-beside-cooperative' : 'ordinary-overlapped';
    return [first, second].every(isWhole) ? 'cooperative-overlapped' : undefined;
  }
  const waited = [Math.max(second.readyMs, first.startMs), first.endMs] as const;
  const noticeableMs = LATENCY_MS + handoverMs(first, second);
  if (waited[1] - waited[0] <= noticeableMs || !startedAfter(second, first)) return undefined;
  if (cooperative === 1 && behindCooperative(trace, first, second)) return undefined;
  if (longestRoom(second, waited) <= noticeableMs)
    return cooperative === 2 ? 'cooperative-queued' : 'ordinary-queued';
  return (['ordinary-serialized', 'ordinary-excluded', 'cooperative-serialized'] as const)[cooperative];
}

/** Very short blocks may end before the last of their grid has been handed out, which is no wait for room. */
function isWhole({ peakBlocks, blocks, capacity, blockStartMs, startMs }: TracedLaunch): boolean {
  return (
    peakBlocks === blocks || (blocks <= capacity && blockStartMs.every((ms) => ms - startMs <= LATENCY_MS))
  );
}

/**
 * Whether a launch is cooperative and its grid barrier would have hung: a block had to wait for the grid's own
 * blocks to end. One that waited for a pool that other launches shared would have started when those ended.
 */
export function isSplit(trace: Trace, launch: TracedLaunch): boolean {
  if (!isCooperative(launch) || isWhole(launch)) return false;
  const poolOf = poolFinder(trace);
  const firstEndMs = sorted(launch.blockEndMs)[0]!;
  const pool = poolOf(launch.blockUnit[launch.blockStartMs.findIndex((startMs) => startMs >= firstEndMs)]);
  const waitingAtMs = firstEndMs - handoverMs(launch, launch);
  const inTheWay = (startMs: number, endMs: number, unit?: number): boolean =>
    startMs <= waitingAtMs && endMs > waitingAtMs && poolOf(unit) === pool;
  const blocked = ({ blockStartMs, blockEndMs, blockUnit, timer }: TracedLaunch): boolean =>
    blockUnit.some((unit, block) => inTheWay(blockStartMs[block]!, blockEndMs[block]!, unit)) ||
    (timer !== undefined && inTheWay(timer.startMs, timer.endMs, timer.unit));
  return !trace.launches.some((other) => other !== launch && blocked(other));
}

/** Of the blocks of `other` that were still waiting once `urgent` was ready, the share that started before it. */
export function shareAhead(urgent: TracedLaunch, other: TracedLaunch): number | undefined {
  const lastStartMs = sorted(urgent.blockStartMs).at(-1)!;
  const competedFromMs = Math.max(urgent.readyMs, other.readyMs) + LATENCY_MS;
  const waiting = other.blockStartMs.filter((startMs) => startMs > competedFromMs);
  if (waiting.length === 0 || other.readyMs > urgent.readyMs || lastStartMs <= competedFromMs)
    return undefined;
  return waiting.filter((startMs) => startMs < lastStartMs).length / waiting.length;
}

function urgency(urgent: TracedLaunch, other: TracedLaunch): Id | undefined {
  const ahead = shareAhead(urgent, other);
  if (ahead === undefined) return undefined;
  return ahead <= FEW_AHEAD ? 'priority-honoured' : ahead >= 1 - FEW_AHEAD ? 'priority-ignored' : undefined;
}

function heldByDelay(launch: TracedLaunch, { timer }: TracedLaunch): boolean {
  if (!timer || !isCooperative(launch) || launch.blocks < launch.capacity) return false;
  const waitedFromMs = Math.max(timer.startMs, launch.readyMs) + LATENCY_MS;
  return timer.endMs > waitedFromMs && launch.startMs >= timer.endMs;
}

export function deriveStatements(trace: Trace): Statement[] {
  const cases = new Map<Id, string[][]>(Object.keys(WORDS).map((id) => [id as Id, []]));
  const note = (id: Id | false | undefined, ...launches: TracedLaunch[]): void => {
    if (id) cases.get(id)!.push(launches.map(({ name }) => name));
  };
  const priorities = new Map(trace.streams.map(({ name, priority }) => [name, priority]));
  const longestRoom = roomIn(trace);
  const byStart = trace.launches.toSorted((a, b) => a.startMs - b.startMs);
  byStart.forEach((launch, at) => {
    note(!isWhole(launch) && (isSplit(trace, launch) ? 'cooperative-split' : 'in-rounds'), launch);
    byStart.forEach((other, otherAt) => {
      if (other.stream === launch.stream) return;
      if (at < otherAt) note(sharing(trace, longestRoom, launch, other), launch, other);
      const moreUrgent = priorities.get(launch.stream)! < priorities.get(other.stream)!;
      note(moreUrgent && urgency(launch, other), launch, other);
      note(heldByDelay(launch, other) && 'held-by-delay', launch, other);
    });
  });
  return [...cases].flatMap(([id, found]) => (found.length ? [{ id, text: WORDS[id], cases: found }] : []));
}
