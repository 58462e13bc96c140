import type { Check } from '@gpu/check';
import { exclusiveCheck } from './check/exclusive.js';

export { occupy, type OccupyOptions } from './hold/occupy.js';
export type { Hold, HoldOutcome } from './hold/hold.js';
export type { HoldOptions, Load } from './hold/request.js';
export type { Placement } from './hold/placement.js';

/** `cotenant.exclusive`, for `runChecks`. */
export const checks: readonly Check[] = [exclusiveCheck(import.meta.url)];
