export { tune, type TuneOptions, type TuneProgress } from './tune.js';
export type { Choice, Defines, TuningProblem, VariantLaunch } from './problem.js';
export type { Output, TuningArgument, Workspace } from './arguments.js';
export type { ElementType } from './elements.js';
export type { Tuning, Variant, VariantStatus } from './tuning.js';
export { tuningKind } from './kind.js';
export { kinds } from './kinds.js';
