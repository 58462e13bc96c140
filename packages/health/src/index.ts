import type { Check } from '@gpu/check';
import { hardwareChecks } from './hardware-checks.js';

/** The `health` checks, for `runChecks`. */
export const checks: readonly Check[] = [...hardwareChecks];
