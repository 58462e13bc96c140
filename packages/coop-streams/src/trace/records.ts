/** The buffer that a run writes: the gate's opening, each launch's end, and then each launch's records. */
import { GpuError } from '@gpu/hip-native';
import type { Plan } from '../scenario/plan.js';
import { idleness, interruption, LATE_HOST, type Disturbance } from './disturbance.js';
import { OPENING_BYTES } from './gate.js';
import { peakResident, roundMs } from './intervals.js';
import type { LaunchShape, Trace, TracedLaunch } from './trace.js';

/** `Record` in kernels/trace.hip. */
export const RECORD_BYTES = 24;
const MOVED = 2 ** 31;

/** One run, and why its times cannot be trusted, if they cannot. */
export interface Run {
  trace: Trace;
  disturbance?: Disturbance;
}

export interface Layout {
  bytes: number;
  /** For each launch of the plan, the offset of its timer's record. Its blocks' follow. */
  offsets: number[];
}

export function layOut({ launches }: Plan): Layout {
  let bytes = OPENING_BYTES + 8 * launches.length;
  const offsets = launches.map(({ blocks }) => {
    const offset = bytes;
    bytes += RECORD_BYTES * (1 + blocks);
    return offset;
  });
  return { bytes, offsets };
}

/** Whether `launch` cannot start before `other`, which was submitted before it, has ended. */
export function awaits(launch: LaunchShape, other: LaunchShape): boolean {
  return launch.stream === other.stream || launch.waitFor.includes(other.name);
}

interface Records {
  startMs: number;
  endMs: number;
  longestGapMs: number;
  moved: boolean;
  /** Whether a block left no record. */
  missing: boolean;
  blocks: Pick<TracedLaunch, 'blockStartMs' | 'blockEndMs' | 'blockUnit'>;
}

function readRecords(words: Uint32Array, offset: number, count: number, msPerTick: number): Records {
  // Ticks since 1970 are past what a double holds exactly, so the halves are subtracted apart.
  const msAt = (at: number): number =>
    roundMs(((words[at + 1]! - words[1]!) * 2 ** 32 + (words[at]! - words[0]!)) * msPerTick);
  const blocks: Records['blocks'] = { blockStartMs: [], blockEndMs: [], blockUnit: [] };
  let [startMs, endMs, longestGap, moved, missing] = [Infinity, -Infinity, 0, false, false];
  for (let at = offset / 4; blocks.blockUnit.length < count; at += RECORD_BYTES / 4) {
    const [start, end] = [msAt(at), msAt(at + 2)];
    blocks.blockStartMs.push(start);
    blocks.blockEndMs.push(end);
    blocks.blockUnit.push(words[at + 4]! % MOVED);
    moved ||= words[at + 4]! >= MOVED;
    // The records are cleared before each run.
    missing ||= words[at + 2] === 0 && words[at + 3] === 0;
    startMs = Math.min(startMs, start);
    endMs = Math.max(endMs, end);
    longestGap = Math.max(longestGap, words[at + 5]!);
  }
  return { startMs, endMs, longestGapMs: longestGap * msPerTick, moved, missing, blocks };
}

/** The trace of a run of `chosen`, which are indices into the plan. */
export function readRun(plan: Plan, chosen: number[], words: Uint32Array, clockHz: number): Run {
  const { offsets } = layOut(plan);
  const launches: TracedLaunch[] = [];
  let disturbance = words[2] ? LATE_HOST : undefined;
  for (const index of chosen) {
    const [shape, offset] = [plan.launches[index]!, offsets[index]!];
    const read = (at: number, count: number): Records => readRecords(words, at, count, 1000 / clockHz);
    const records = read(offset + RECORD_BYTES, shape.blocks);
    const { startMs, endMs, blocks } = records;
    if (records.missing) {
      throw new GpuError('driver-error', `${shape.name} was reported done, but one of its blocks never ran.`);
    }
    const timer = shape.delayMs > 0 ? read(offset, 1) : undefined;
    disturbance ??= interruption(shape.name, shape.durationMs, records);
    disturbance ??= timer && interruption(`the delay of ${shape.name}`, shape.delayMs, timer);
    const awaited = launches.filter((other) => awaits(shape, other));
    const readyMs = roundMs(Math.max(0, ...awaited.map((other) => other.endMs)) + shape.delayMs);
    launches.push({
      ...shape,
      readyMs,
      startMs,
      endMs,
      queuedMs: roundMs(startMs - readyMs),
      spanMs: roundMs(endMs - startMs),
      peakBlocks: peakResident(blocks),
      ...(timer && {
        timer: { startMs: timer.startMs, endMs: timer.endMs, unit: timer.blocks.blockUnit[0] },
      }),
      ...blocks,
    });
  }
  const firstMs = Math.min(...launches.map(({ startMs }) => startMs));
  const spanMs = roundMs(Math.max(...launches.map(({ endMs }) => endMs)) - firstMs);
  const trace = { streams: plan.streams, launches, ...(plan.pools && { pools: plan.pools }), spanMs };
  return { trace, disturbance: disturbance ?? idleness(trace) };
}
