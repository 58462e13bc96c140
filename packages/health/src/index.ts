import type { Check } from '@gpu/check';
import { driverCheck } from './driver/check.js';
import { hardwareChecks } from './hardware-checks.js';
import { linksCheck } from './links/check.js';

/** The `health` checks, for `runChecks`. */
export const checks: readonly Check[] = [driverCheck, ...hardwareChecks, linksCheck];
