// Running checks through Slurm
export { runOnSlurm, type SlurmRunOptions } from './slurm/run.js';
export type { SlurmProgress } from './slurm/job-tracker.js';
export { planSlurm, type PlannedJob, type SlurmOptions, type SlurmPlan } from './slurm/plan.js';
export { compressNodes, expandNodes } from '@gpu/core';

// Finding the odd one
export { mergeFolder, type MergeOptions } from './merge/merge.js';
export { compareSaved } from './compare/saved.js';
export {
  fleetExitStatus,
  type DeviceGroup,
  type Finding,
  type Fleet,
  type FleetNode,
  type TypicalFigure,
} from './fleet.js';

// Its documents
export { kinds } from './kinds.js';
export { fleetKind, renderFleet } from './render/fleet.js';
export type { Roster } from './roster.js';
export { readFleetDocument } from './stored.js';
