/** What the checks that move data have in common. */
import type { Verdict } from '@gpu/check';
import { formatSize, InputError } from '@gpu/core';
import { makePlan, type Plan } from '../plan/plan.js';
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

const LACKS_OF_MEMORY = ['not-enough-host-memory', 'not-enough-device-memory', 'pinned-limit'];

/** Plans a workload, and has `run` carry it out if it fits. */
export async function measureIfItFits(
  workload: Workload,
  survey: Survey,
  run: (plan: Plan, seen: Observations) => Promise<void>,
): Promise<Measured> {
  let plan: Plan;
  try {
    plan = makePlan(workload, survey);
  } catch (error) {
    if (!(error instanceof InputError && LACKS_OF_MEMORY.includes(error.code))) throw error;
    return { survey, refusal: { code: error.code, message: error.message } };
  }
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
    advice: 'Run it again when no other program uses the GPU.',
  };
}
