/** What the checks that move data have in common. */
import { ON_AN_IDLE_GPU, type Verdict } from '@gpu/check';
import { formatSize, InputError } from '@gpu/core';
import { tryPlan, type Plan } from '../plan/plan.js';
import { busyBytes, type Survey } from '../plan/survey.js';
import { judgeRun } from '../run/judge.js';
import { noObservations, type Observations } from '../run/observations.js';
import type { Round } from '../run/rounds.js';
import type { Workload } from '../workload.js';

/** A run, or the reason that the machine had no room for one. */
export type Measured =
  | { readonly plan: Plan; readonly seen: Observations }
  | { readonly survey: Survey; readonly refusal: Pick<InputError, 'code' | 'message'> };

/** Constant values come first, and then unique ones, since equal pages could change places unseen. */
export const CHECK_ROUNDS: readonly Round[] = [
  { pattern: 'constant', passes: 10 },
  { pattern: 'unique', passes: 2 },
];

/** Plans a workload, and has `run` carry it out if it fits. */
export async function measureIfItFits(
  workload: Workload,
  survey: Survey,
  run: (plan: Plan, seen: Observations) => Promise<void>,
): Promise<Measured> {
  const plan = tryPlan(workload, survey);
  if (plan instanceof InputError) return { survey, refusal: { code: plan.code, message: plan.message } };
  const seen = noObservations();
  await run(plan, seen);
  return { plan, seen };
}

export function judgeMeasured(data: Measured): Verdict {
  if ('plan' in data) return judgeRun(data.plan, data.seen);
  const { code, message } = data.refusal;
  const usedBytes = code === 'not-enough-device-memory' && busyBytes(data.survey);
  if (!usedBytes) return { status: 'skip', summary: `there is no room for it. ${message}` };
  return {
    status: 'inconclusive',
    summary: `the GPU is busy: ${formatSize(usedBytes)} of its memory is in use`,
    expected: 'Enough free device memory for the check.',
    seen: message,
    advice: ON_AN_IDLE_GPU,
  };
}
