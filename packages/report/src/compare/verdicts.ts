import { isHealthy, type Status } from '../status.js';
import type { Change } from './comparison.js';
import type { Difference } from './figures.js';

export const isBroken = (status?: Status): boolean => status === 'fail' || status === 'error';

/** What it means that a verdict became another. Undefined stands for a check that was not run. */
function verdictEffect(old: Status | undefined, next: Status | undefined): Change['effect'] {
  if (isBroken(next)) return isBroken(old) ? 'change' : 'regression';
  if (next === 'inconclusive') return 'inconclusive';
  // What was proved before and no longer is must not slip through a gate.
  if (!isHealthy(next)) return isHealthy(old) ? 'regression' : 'change';
  return isBroken(old) || old === 'warn' ? 'improvement' : 'change';
}

/** A verdict under the name that its document gives it, with the sentence that explains it. */
interface NamedVerdict {
  status: Status;
  name: string;
  detail?: string;
}

/** How a verdict changed, if it did. A new one that is inconclusive is always listed, since it proves nothing. */
export function verdictChange(old?: NamedVerdict, next?: NamedVerdict): Difference | undefined {
  if (old?.name === next?.name && next?.status !== 'inconclusive') return undefined;
  return {
    effect: verdictEffect(old?.status, next?.status),
    kind: 'verdict',
    old: old?.name ?? 'not run',
    new: next?.name ?? 'not run',
    detail: next?.detail,
  };
}
