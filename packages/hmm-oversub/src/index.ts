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
export type { Observations } from './run/conduct.js';
export type { Failure, Phase } from './run/failure.js';
export type { Damage } from './worker/worker.js';
export type { Throughput } from './run/throughput.js';
export type { Link, Rate } from './worker/link.js';
export { renderPlan, type PlanFormat } from './render/plan.js';
export { renderRun } from './render/run.js';

// Throughput against ratio
export { planSweep, sweepOversub } from './sweep/sweep.js';
export type { PlannedPoint, SweepOptions } from './sweep/plan.js';
export type { Best } from './sweep/best.js';
export type { SweepDetails } from './sweep/document.js';

export { checks } from './checks/index.js';
