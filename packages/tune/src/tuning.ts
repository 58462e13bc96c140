/** The document that `tune` returns. */
import type { Limiter } from '@gpu/occupancy';
import type { DeviceRecord, Provenance, Status } from '@gpu/report';

/** What became of a variant. Only one that is `ok` gave the right result, and has a time. */
export type VariantStatus =
  'ok' | 'wrong' | 'faulted' | 'hung' | 'compile-failed' | 'cannot-launch' | 'not-run';

/** What a compiled variant takes, and what the occupancy model makes of that. */
export interface Resources {
  /** For each thread. */
  registers: number;
  /** Static and dynamic together. */
  sharedBytes: number;
  /** Local memory for each thread: its stack and spills. */
  scratchBytes: number;
  blocksPerUnit: number;
  /** The share of a unit's wave slots in use. @minimum 0 @maximum 1 */
  occupancy: number;
  limiters: Limiter[];
}

/** The time of one launch. */
export interface VariantTime {
  /** @minimum 0 */
  medianMs: number;
  /** The robust standard deviation of the runs, or of its two timings if they differ more. @minimum 0 */
  spreadMs: number;
  /** How many runs were timed. @integer @minimum 1 */
  runs: number;
  /** False if the spread never became small. */
  quiet: boolean;
}

/** One combination of defines and block size. */
export interface Variant {
  /** Such as `TILE=16 blockSize=256`. */
  name: string;
  defines: Record<string, string | number>;
  /** In blocks, along one to three axes. */
  grid: number[];
  /** In threads, along one to three axes. */
  block: number[];
  dynamicShared: number;
  cluster?: number[];
  cooperative?: boolean;
  status: VariantStatus;
  /** Why it is not `ok`. */
  reason?: string;
  /** The start of the compiler's log if it did not compile, or the last output of its process if that crashed. */
  log?: string;
  resources?: Resources;
  time?: VariantTime;
  /** It is `ok`, and no other is faster by more than the noise. */
  fastest: boolean;
}

/**
 * The variants of a kernel on one device.
 * @schema tuning
 */
export interface Tuning extends Provenance {
  schemaVersion: 1;
  kind: 'tuning';
  device: DeviceRecord;
  kernel: string;
  /** Each argument's value, or its size if it is an array. Only tunings that agree in these are compared. */
  arguments: string[];
  flushCache: boolean;
  /** Those that are `ok` come first, by their time. @minItems 1 */
  variants: Variant[];
  /** What to know before trusting the figures. */
  warnings: string[];
}

/** Each status as a verdict on its variant. It is no fault of a kernel's that some combinations cannot run. */
export const VERDICTS: Record<VariantStatus, Status> = {
  ok: 'pass',
  wrong: 'fail',
  faulted: 'fail',
  hung: 'fail',
  'compile-failed': 'skip',
  'cannot-launch': 'skip',
  'not-run': 'inconclusive',
};
