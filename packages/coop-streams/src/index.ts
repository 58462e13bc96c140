import type { Check } from '@gpu/check';
import { gettersCheck, syncCheck } from './checks/grid.js';
import { streamsCheck } from './checks/streams.js';
import { tooLargeCheck } from './checks/too-large.js';

/** `coop.too-large`, the three `coop.streams` checks and the two `coop.grid` checks, for `runChecks`. */
export const checks: readonly Check[] = [
  tooLargeCheck,
  streamsCheck('least'),
  streamsCheck('half'),
  streamsCheck('full'),
  gettersCheck,
  syncCheck,
];

// Scenarios
export type {
  Expectation,
  LaunchKind,
  RatioBounds,
  Scenario,
  ScenarioLaunch,
  ScenarioStream,
} from './scenario/scenario.js';
export { readScenario } from './scenario/read.js';
export { modeScenario, type Mode, type Policy } from './scenario/modes.js';
export { runMode, runScenario } from './run.js';
export type { RepeatSettings } from './verdict/measure.js';

// What they show
export type { CoopReport, Timeline } from './report.js';
export type { LaunchShape, Trace, TracedLaunch, TracedStream } from './trace/trace.js';
export type { Statement } from './trace/statements.js';
export { coopKind, kinds, renderCoop, type CoopFormat } from './kinds.js';

// Probes
export { runProbes, type Probe } from './probes/run-probes.js';
export {
  barrierCost,
  type BarrierCurve,
  type BarrierOptions,
  type BarrierPoint,
  type Cost,
} from './probes/barrier-cost.js';

// For your own kernels
export { cooperativeGrid } from './grid/capacity.js';
export { gridConformance, type Conformance, type ConformanceOptions } from './grid/conformance.js';
export type { GridFailure, ShapeOutcome } from './grid/outcome.js';
export type { GridShape } from './grid/shapes.js';
