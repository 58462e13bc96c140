import type { Check } from '@gpu/check';
import { stagedCheck, zeroCopyCheck } from './checks/budgeted.js';
import { managedCheck } from './checks/managed.js';
import { preflightCheck } from './checks/preflight.js';

// Your own kernel over an array larger than the device
export {
  stageArray,
  type StagedArray,
  type ForEachOptions,
  type StageOptions,
} from './staging/staged-array.js';
export type { Chunk, Use } from './staging/pipeline.js';
export type { Layout } from './staging/layout.js';

// A verified, supervised run
export { planOversub, runOversub, type Run, type RunOptions, type RunProgress } from './run/run.js';
export type { Access, Pattern, Strategy, Workload, WorkloadOptions } from './workload.js';
export type { Plan } from './plan/plan.js';
export type { Observations } from './run/observations.js';
export type { Failure, Phase } from './run/failure.js';
export type { Damage } from './worker/share.js';
export type { Throughput } from './run/throughput.js';
export type { Link, Rate } from './worker/link.js';

// Throughput against ratio
export { planSweep, sweepOversub } from './sweep/sweep.js';
export type { PlannedPoint, SweepOptions } from './sweep/plan.js';
export type { Best } from './sweep/best.js';
export type { SweepDetails } from './sweep/document.js';

// Stored documents
export { kinds } from './kinds/index.js';
export { planDocument, planKind, renderPlan, type PlanDocument, type PlanFormat } from './kinds/plan.js';
export { renderRun, runKind } from './kinds/run.js';

/** The `oversub.*` checks. `oversub.managed` runs on a real GPU only with the option `allowManaged`. */
export const checks: readonly Check[] = [preflightCheck, managedCheck, zeroCopyCheck, stagedCheck];
