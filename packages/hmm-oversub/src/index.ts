// Your own kernel over an array larger than the device
export { stageArray, StagedArray, type ForEachOptions, type StageOptions } from './staging/staged-array.js';
export type { Chunk, Use } from './staging/pipeline.js';
export type { Layout } from './staging/layout.js';

// A verified, supervised run
export { planOversub, runOversub, type Run, type RunOptions, type RunProgress } from './run/run.js';
export type { Access, Pattern, Strategy, WorkloadOptions } from './workload.js';
export type { Plan } from './plan/plan.js';
export { renderPlan, type PlanFormat } from './render/plan.js';
export { renderRun } from './render/run.js';

// Throughput against ratio
export { planSweep, sweepOversub } from './sweep/sweep.js';
export type { PlannedPoint, SweepOptions } from './sweep/plan.js';
export type { SweepDetails } from './sweep/document.js';

export { checks } from './checks/index.js';
