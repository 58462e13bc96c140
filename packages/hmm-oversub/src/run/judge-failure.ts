import { isMeasuredOn, ON_AN_IDLE_GPU, unmeasuredAdvice, type Verdict } from '@gpu/check';
import { asSentence } from '@gpu/core';
import type { Plan } from '../plan/plan.js';
import { busyBytes } from '../plan/survey.js';
import type { Failure, Phase } from './failure.js';

const VERBS: Record<Failure['kind'], string> = {
  crashed: 'crashed',
  hung: 'hung',
  allocation: 'failed to allocate',
  error: 'failed',
};

const ADVICE: Record<Failure['kind'], string> = {
  crashed: "Look in dmesg for the OOM killer, and for the GPU driver's faults.",
  hung: "Look in dmesg for the GPU driver's messages. If the device is only slow, raise --timeout.",
  allocation:
    'Another program may have taken memory since the plan was made. Try again, or with less memory.',
  error: "Look in dmesg for the GPU driver's messages.",
};

/** Both vendors give this status to a kernel that a display's watchdog has ended. */
const LAUNCH_TIMEOUT_STATUS = 702;
const PAGING_PHASES: readonly Phase[] = ['filling', 'running passes', 'verifying'];

/** What would explain a failure on a healthy GPU, as a clause with its advice. */
function harmlessCause(
  { survey, workload }: Plan,
  { kind, phase, code, driverStatus }: Failure,
): [cause: string, advice: string] | undefined {
  const { info } = survey;
  if (info.modes?.watchdog && driverStatus === LAUNCH_TIMEOUT_STATUS) {
    return ["the display's watchdog ended a kernel", 'Run it on a GPU that drives no display.'];
  }
  if (info.modes?.mps && (code === 'device-unavailable' || kind === 'allocation')) {
    return [
      'MPS limits its clients and their memory',
      'Run it with fewer workers or less memory, or without MPS.',
    ];
  }
  if (code === 'device-unavailable' || (kind === 'allocation' && busyBytes(survey))) {
    return ['the GPU is busy', ON_AN_IDLE_GPU];
  }
  if (
    kind === 'hung' &&
    workload.strategy === 'managed' &&
    PAGING_PHASES.includes(phase) &&
    !isMeasuredOn(info, 'paging')
  ) {
    return [`paging on ${info.arch} may only be slow`, `${ADVICE.hung} ${unmeasuredAdvice(info)}`];
  }
  return undefined;
}

/** The verdict on a run that a worker ended early, before any wrong data was seen. */
export function judgeFailure(plan: Plan, failure: Failure): Verdict {
  const { worker, pid, kind, phase, detail, remedy, output } = failure;
  const when = kind === 'allocation' && phase === 'allocating' ? '' : ` while ${phase}`;
  const summary = `worker ${worker}${pid === undefined ? '' : ` (pid ${pid})`} ${VERBS[kind]}${when}: ${detail}`;
  const expected = 'Every worker allocates its share, finishes its passes and ends with status 0.';
  const seen = [asSentence(summary), output].filter(Boolean).join('\n');
  const [cause, advice] = harmlessCause(plan, failure) ?? [];
  if (advice) return { status: 'inconclusive', summary: `${cause}: ${summary}`, expected, seen, advice };
  return { status: 'fail', summary, expected, seen, advice: remedy ?? ADVICE[kind] };
}
