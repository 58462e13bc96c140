import { defineCheck, type Check, type CheckContext, type CheckSetting } from '@gpu/check';
import { InputError } from '@gpu/report';
import { managedBan, pagingObstacle } from '../plan/paging.js';
import { makePlan, type Plan } from '../plan/plan.js';
import { isWsl } from '../plan/survey.js';
import { noObservations } from '../run/conduct.js';
import { judgeRun } from '../run/judge.js';
import { crewFor, defaultTimeoutMs, noteFailure, supervise, surveyWith } from '../run/supervise.js';
import { GiB, MiB, roundDown, roundUp } from '../sizes.js';
import { resolveWorkload, type WorkloadOptions } from '../workload.js';
import { checkRounds, type Measured } from './rounds.js';
import { asSummary, summarized } from './summary.js';

/** Workers of 1 GiB, ten more than the device has GiB. A smaller device gets fewer, and then smaller ones. */
export function managedCrowd(memoryBytes: number, scale: number): WorkloadOptions {
  // Less work must still exceed the memory, so a budget takes the memory down with it.
  const budget = scale < 1 ? Math.max(MiB, roundDown(memoryBytes * Math.min(scale, 0.5))) : undefined;
  const roomBytes = budget ?? memoryBytes;
  const gibibytes = Math.ceil(roomBytes / GiB);
  const workers = gibibytes + (gibibytes < 4 ? gibibytes : 10);
  return { workers, budget, size: workers * Math.min(GiB, roundUp(1.125 * roomBytes)) };
}

function skip({ info, options }: CheckSetting): string | undefined {
  const obstacle = pagingObstacle(info, isWsl());
  // XNACK is the workers' own, and a device that shares the host's memory can still show that data is right.
  if (obstacle && obstacle.kind !== 'xnack' && obstacle.kind !== 'shared-memory')
    return asSummary(obstacle.reason);
  const ban = managedBan(info, options.allowManaged === true);
  return ban && asSummary(ban);
}

async function measure(context: CheckContext): Promise<Measured | { readonly skipped: string }> {
  const { info, options, scale, timeoutMs } = context;
  const workload = resolveWorkload({
    ...managedCrowd(info.memoryBytes, scale),
    strategy: 'managed',
    verifyOnHost: true,
    allowManaged: options.allowManaged === true,
  });
  await using crew = crewFor('managed', { timeoutMs: Math.min(timeoutMs, defaultTimeoutMs / scale) });
  const survey = await surveyWith(crew, { backend: info.backend, index: info.index });
  let plan: Plan;
  try {
    plan = makePlan(workload, survey);
  } catch (error) {
    if (error instanceof InputError && error.code === 'not-enough-host-memory')
      return { skipped: error.message };
    throw error;
  }
  const seen = noObservations();
  const onStep = (): void => context.progress(`${workload.workers} workers are ${seen.phase}`);
  await noteFailure(seen, () => supervise(crew, plan, checkRounds, seen, onStep));
  return { plan, seen };
}

export const managedCheck: Check<Awaited<ReturnType<typeof measure>>> = defineCheck({
  id: 'oversub.managed',
  title: 'Processes that together hold more managed memory than the device has keep their data intact',
  module: import.meta.url,
  // Paging a large device's whole memory a dozen times takes minutes.
  timeoutMs: 30 * 60_000,
  skip,
  measure,
  judge: (data) =>
    summarized(
      'skipped' in data ? { status: 'skip', summary: data.skipped } : judgeRun(data.plan, data.seen),
    ),
});
