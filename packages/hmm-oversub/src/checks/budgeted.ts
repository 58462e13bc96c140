import { defineCheck, type Check, type CheckContext } from '@gpu/check';
import { roundDown } from '@gpu/core';
import { surveyMachine } from '../plan/survey.js';
import { thrownFailure } from '../run/failure.js';
import { runRounds } from '../run/rounds.js';
import { MiB, PAGE_BYTES } from '../sizes.js';
import { Share } from '../worker/share.js';
import { resolveWorkload, type Strategy } from '../workload.js';
import { CHECK_ROUNDS, judgeMeasured, measureIfItFits, type Measured } from './measured.js';

/** The one worker is the check's own process, which the runner already supervises. */
async function measure(strategy: Strategy, { device, info, scale }: CheckContext): Promise<Measured> {
  const budget = Math.max(MiB, roundDown(Math.min(8 * MiB, info.memoryBytes / 16) * scale, PAGE_BYTES));
  const workload = resolveWorkload({ strategy, budget, ratio: 2, verifyOnHost: true });
  return measureIfItFits(workload, await surveyMachine(device), async (plan, seen) => {
    const share = await Share.start(device, workload, () => {});
    await runRounds([share.step], plan, CHECK_ROUNDS, seen).catch((error: unknown) => {
      seen.failure = { worker: 0, phase: seen.phase, ...thrownFailure(error) };
    });
  });
}

export const zeroCopyCheck: Check<Measured> = defineCheck({
  id: 'oversub.zero-copy',
  title: 'Data over a budget of device memory stays intact when kernels use it in pinned memory',
  module: import.meta.url,
  skip: ({ info }) => (info.capabilities.mappedMemory ? undefined : 'the device cannot map host memory'),
  measure: (context) => measure('zero-copy', context),
  judge: judgeMeasured,
});

export const stagedCheck: Check<Measured> = defineCheck({
  id: 'oversub.staged',
  title: 'Data over a budget of device memory stays intact when it is streamed through the device',
  module: import.meta.url,
  measure: (context) => measure('staged', context),
  judge: judgeMeasured,
});
