import type { Plan } from '../plan/plan.js';
import type { Observations, Round } from '../run/conduct.js';

/** What the checks that move data measure. */
export interface Measured {
  readonly plan: Plan;
  readonly seen: Observations;
}

/** 2.5 plus ten times 10; then unique values, since equal pages could change places unseen. */
export const checkRounds: readonly Round[] = [
  { pattern: 'constant', passes: 10 },
  { pattern: 'unique', passes: 2 },
];
