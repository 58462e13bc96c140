import type { Check } from '@gpu/check';
import { exclusiveCheck } from './check/exclusive.js';

// In this process
export { occupy, type OccupyOptions } from './hold/occupy.js';
export type { Hold, HoldOutcome } from './hold/hold.js';
export type { HoldOptions, Load, Method } from './hold/request.js';
export type { Placement } from './hold/placement.js';
export { partition, type Partition, type PartitionOptions } from './partition/partition.js';
export { sweep, type Workload } from './sweep/in-process.js';
export type { SweepOptions } from './sweep/schedule.js';

// Around another program
export {
  holdUntilEnded,
  runContended,
  type LaunchEvent,
  type LaunchOptions,
  type RunOptions,
} from './launch/run.js';
export type { ContendedRun, Contention, Launches, Observation } from './launch/contention.js';
export type { ProcessOptions, StageOptions } from './launch/context.js';
export { describeRun } from './launch/describe.js';
export { sweepCommand, type CommandSweepOptions, type SweepDetails } from './sweep/command.js';
export type { SweepRun } from './sweep/runs.js';
export type { Cause, KernelDetails, KernelLoss, PointLosses, SweptKernel } from './kernels/causes.js';

export { kinds, runKind } from './kinds.js';

/** `cotenant.exclusive`, for `runChecks`. */
export const checks: readonly Check[] = [exclusiveCheck(import.meta.url)];
