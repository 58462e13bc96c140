export { assessKernels, type AssessOptions, assessQueries, type NumbersQuery } from './report/assess.js';
export { parseBaseline } from './report/baseline.js';
export type { Gate, GateFailure, KernelOccupancy, OccupancyReport } from './report/document.js';
export { applyGate, type GateOptions } from './report/gate.js';
export { type LaunchRule, parseLaunches } from './report/launches.js';
export type { Plan, PlanQuery } from './report/plan.js';
export { jsonPieces } from './report/render/json.js';
export { type OccupancyFormat, renderOccupancy, type RenderOptions } from './report/render/render.js';
