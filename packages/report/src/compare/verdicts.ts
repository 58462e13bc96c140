import { isHealthy, type Status } from '../status.js';
import type { Change } from './comparison.js';

export const isBroken = (status?: Status): boolean => status === 'fail' || status === 'error';

/** What it means that a verdict became another. Undefined stands for a check that was not run. */
export function verdictEffect(old: Status | undefined, next: Status | undefined): Change['effect'] {
  if (isBroken(next)) return isBroken(old) ? 'change' : 'regression';
  if (next === 'inconclusive') return 'inconclusive';
  // What was proved before and no longer is must not slip through a gate.
  if (!isHealthy(next)) return isHealthy(old) ? 'regression' : 'change';
  return isBroken(old) || old === 'warn' ? 'improvement' : 'change';
}
