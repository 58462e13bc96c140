// What a program launched
export type { CallTimes, Launch, LaunchShape, Trace, TraceDevice, TraceRow, TraceSource } from './trace.js';

// Explaining it
export { profileFiles, type ProfileFilesOptions } from './profile-files.js';
export { profileOf, type ProfileOptions } from './explain/profile-of.js';
export { launchBound } from './explain/losses.js';
export { briefNames } from './words.js';
export type { CardOptions } from './explain/cards.js';
export type {
  ExtraRound,
  Finding,
  Fit,
  KernelResources,
  Loss,
  LossPlacement,
  Profile,
  ProfileCard,
  ProfileDevice,
  ProfileKernel,
} from './profile.js';

// Its document
export { compareProfiles } from './compare.js';
export { profileKind } from './kind.js';
export { kinds } from './kinds.js';

// Profilers' files
export { isTracePath } from './readers/find-traces.js';
export { type ReadProgress, readTraces, type ReadTracesOptions } from './readers/read-traces.js';
