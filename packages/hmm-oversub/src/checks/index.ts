import type { Check } from '@gpu/check';
import { stagedCheck, zeroCopyCheck } from './budgeted.js';
import { managedCheck } from './managed.js';
import { preflightCheck } from './preflight.js';

/** The `oversub.*` checks. `oversub.managed` runs on a real GPU only with the option `allowManaged`. */
export const checks: readonly Check[] = [preflightCheck, managedCheck, zeroCopyCheck, stagedCheck];
