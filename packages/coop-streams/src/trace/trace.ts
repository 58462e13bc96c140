import type { LaunchKind } from '../scenario/scenario.js';

/** A stream as it was made on the device. A lower priority is more urgent. */
export interface TracedStream {
  name: string;
  priority: number;
}

/** A launch with its defaults and shares worked out for one device. */
export interface LaunchShape {
  name: string;
  stream: string;
  kind: LaunchKind;
  /** @integer @minimum 1 */
  blocks: number;
  /** How many such blocks are certain to fit on the empty device. On one pool, it is the runtime's answer. */
  capacity: number;
  /** The runtime's answer for one unit. It is given where the trace has `pools`. */
  blocksPerUnit?: number;
  threads: number;
  /** Bytes for each block. */
  shared: number;
  clusterSize?: number;
  durationMs: number;
  delayMs: number;
  waitFor: string[];
}

/** What happened to one launch. Times are on the device's clock, from the moment that the run was let go. */
export interface TracedLaunch extends LaunchShape {
  /** When its stream, its waits and its delay let it start. */
  readyMs: number;
  /** When its first block started, and its last ended. */
  startMs: number;
  endMs: number;
  /** From ready to start. */
  queuedMs: number;
  /** From start to end. */
  spanMs: number;
  /** The most of its blocks that were on the device at once. */
  peakBlocks: number;
  /** For each block. Unit ids are the hardware's, and may be sparse. */
  blockStartMs: number[];
  blockEndMs: number[];
  blockUnit: number[];
  /** The one-thread block that timed its delay, and held a slot meanwhile. */
  timer?: { startMs: number; endMs: number; unit?: number };
}

/** One run of a scenario, as the device recorded it. */
export interface Trace {
  streams: TracedStream[];
  /**
   * In the order of submission.
   * @minItems 1
   */
  launches: TracedLaunch[];
  /** The sets of units to which blocks are dealt in turn, on a device that has several. */
  pools?: number[][];
  /** From the first block's start to the last one's end. */
  spanMs: number;
  /** Why these times do not show the device's own scheduling, if they do not. */
  disturbance?: string;
}
