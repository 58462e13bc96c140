import { defineCheck, type Check, type CheckContext } from '@gpu/check';
import { makePlan } from '../plan/plan.js';
import { surveyMachine } from '../plan/survey.js';
import { conduct, noObservations } from '../run/conduct.js';
import { judgeRun } from '../run/judge.js';
import { noteFailure } from '../run/supervise.js';
import { soloTeam } from '../run/team.js';
import { MiB, roundDown } from '../sizes.js';
import { Worker } from '../worker/worker.js';
import { resolveWorkload, type Strategy } from '../workload.js';
import { checkRounds, type Measured } from './rounds.js';
import { summarized } from './summary.js';

async function measure(strategy: Strategy, { device, info, scale }: CheckContext): Promise<Measured> {
  const budget = Math.max(MiB, roundDown(Math.min(8 * MiB, info.memoryBytes / 16) * scale));
  const workload = resolveWorkload({ strategy, budget, ratio: 2, verifyOnHost: true });
  const plan = makePlan(workload, await surveyMachine(device));
  const team = soloTeam(await Worker.start(device, workload, () => {}));
  const seen = noObservations();
  await noteFailure(seen, () => conduct(team, plan, checkRounds, seen));
  return { plan, seen };
}

export const zeroCopyCheck: Check<Measured> = defineCheck({
  id: 'oversub.zero-copy',
  title: 'Data over a budget of device memory stays intact when kernels use it in pinned memory',
  module: import.meta.url,
  skip: ({ info }) => (info.capabilities.mappedMemory ? undefined : 'the device cannot map host memory'),
  measure: (context) => measure('zero-copy', context),
  judge: ({ plan, seen }) => summarized(judgeRun(plan, seen)),
});

export const stagedCheck: Check<Measured> = defineCheck({
  id: 'oversub.staged',
  title: 'Data over a budget of device memory stays intact when it is streamed through the device',
  module: import.meta.url,
  measure: (context) => measure('staged', context),
  judge: ({ plan, seen }) => summarized(judgeRun(plan, seen)),
});
