import { defineCheck, type Check, type CheckContext, type CheckSetting } from '@gpu/check';
import { roundDown, roundUp } from '@gpu/core';
import { managedBan, pagingObstacle } from '../plan/paging.js';
import { isBehindWsl } from '../plan/survey.js';
import { DEFAULT_TIMEOUT_MS, noteFailure, supervise, surveyWith } from '../run/supervise.js';
import { WorkerPool } from '../run/worker-pool.js';
import { GiB, MiB, PAGE_BYTES } from '../sizes.js';
import { resolveWorkload, type WorkloadOptions } from '../workload.js';
import { CHECK_ROUNDS, judgeMeasured, measureIfItFits, type Measured } from './measured.js';

/** One worker of 1 GiB for each GiB of the device, and ten more. A small device gets fewer, and then smaller ones. */
export function managedWorkload(memoryBytes: number, scale: number): WorkloadOptions {
  // A scaled-down working set must still exceed the memory, so a budget scales the memory down too.
  const budget =
    scale < 1 ? Math.max(MiB, roundDown(memoryBytes * Math.min(scale, 0.5), PAGE_BYTES)) : undefined;
  const roomBytes = budget ?? memoryBytes;
  const gibibytes = Math.ceil(roomBytes / GiB);
  const workers = gibibytes + (gibibytes < 4 ? gibibytes : 10);
  return { workers, budget, size: workers * Math.min(GiB, roundUp(1.125 * roomBytes, PAGE_BYTES)) };
}

function skip({ info, options }: CheckSetting): string | undefined {
  const obstacle = pagingObstacle(info, isBehindWsl(info));
  // Workers turn XNACK on for themselves, and a device that shares the host's memory can still show that data is right.
  if (obstacle && obstacle.kind !== 'xnack' && obstacle.kind !== 'shared-memory') return obstacle.reason;
  if (info.singleProcess) return 'the GPU is in exclusive-process mode, so several processes cannot share it';
  return managedBan(info, options.allowManaged === true);
}

async function measure(context: CheckContext): Promise<Measured> {
  const { info, options, scale, timeoutMs } = context;
  const workload = resolveWorkload({
    ...managedWorkload(info.memoryBytes, scale),
    strategy: 'managed',
    verifyOnHost: true,
    allowManaged: options.allowManaged === true,
  });
  await using pool = new WorkerPool('managed', {
    timeoutMs: Math.min(timeoutMs, DEFAULT_TIMEOUT_MS / scale),
  });
  const survey = await surveyWith(pool, { backend: info.backend, index: info.index });
  return await measureIfItFits(workload, survey, (plan, seen) => {
    const onStep = (): void => context.progress(`${workload.workers} workers are ${seen.phase}`);
    return noteFailure(seen, () => supervise(pool, plan, CHECK_ROUNDS, seen, onStep));
  });
}

export const managedCheck: Check<Measured> = defineCheck({
  id: 'oversub.managed',
  title: 'Processes that together hold more managed memory than the device has keep their data intact',
  module: import.meta.url,
  // Paging a large device's whole memory a dozen times takes minutes.
  timeoutMs: 30 * 60_000,
  skip,
  measure,
  judge: judgeMeasured,
});
