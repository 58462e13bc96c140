import { defineCheck, type Check, type CheckContext, type Verdict } from '@gpu/check';
import { asSentence, formatSize, GpuError } from '@gpu/core';
import type { Device } from '@gpu/hip-native';
import type { Measurement } from '@gpu/report';
import { spendable } from '../plan/host-memory.js';
import { PAGING_ENVIRONMENT, pagingObstacle, xnackOf } from '../plan/paging.js';
import { freeMemoryDriftBytes, surveyMachine, type Survey } from '../plan/survey.js';
import { bytesInfo } from '../run/judge.js';
import { surveyWith } from '../run/supervise.js';
import { WorkerPool } from '../run/worker-pool.js';
import { MiB } from '../sizes.js';

export interface Preflight {
  /** The machine as a worker of the managed strategy finds it. */
  readonly survey: Survey;
  /** Why a small allocation failed, if one did. */
  readonly refusal?: string;
}

const TRIAL_BYTES = MiB;

async function refusalOf(device: Device): Promise<string | undefined> {
  try {
    for (const kind of ['device', 'pinned'] as const) (await device.alloc(TRIAL_BYTES, { kind })).dispose();
    return undefined;
  } catch (error) {
    if (error instanceof GpuError && error.code === 'out-of-memory') return error.reason;
    throw error;
  }
}

async function surveyAsWorker({ device, info, timeoutMs }: CheckContext): Promise<Survey> {
  if (info.vendor !== 'amd' || process.env.HSA_XNACK === PAGING_ENVIRONMENT.HSA_XNACK)
    return surveyMachine(device);
  await using pool = new WorkerPool('managed', { timeoutMs });
  return await surveyWith(pool, { backend: info.backend, index: info.index });
}

function measurementsOf(
  { info, freeDeviceBytes, host, pinned }: Survey,
  canPage: boolean,
): Record<string, Measurement> {
  const policy = (value: boolean | string): Measurement => ({ value, kind: 'policy' });
  const { capabilities } = info;
  return {
    managedMemory: policy(capabilities.managedMemory),
    concurrentManagedAccess: policy(capabilities.concurrentManagedAccess),
    directManagedAccessFromHost: policy(capabilities.directManagedAccessFromHost),
    pageableAccess: policy(capabilities.pageableAccess),
    pageableAccessUsesHostPageTables: policy(capabilities.pageableAccessUsesHostPageTables),
    sharesHostMemory: policy(capabilities.integrated),
    xnack: policy(xnackOf(info)),
    managedCanOversubscribe: policy(canPage),
    freeDeviceMemory: bytesInfo(freeDeviceBytes),
    freeHostMemory: bytesInfo(host.bytes),
    hostMemoryLimitedBy: { value: host.source, kind: 'info' },
    ...(pinned && { pinnedLimit: bytesInfo(pinned.bytes) }),
  };
}

export function judgePreflight({ survey, refusal }: Preflight): Verdict {
  const { info, freeDeviceBytes, host, pinned, wsl } = survey;
  const obstacle = pagingObstacle(info, wsl);
  const measurements = measurementsOf(survey, !obstacle);
  const free = `${formatSize(freeDeviceBytes)} is free on the device and ${formatSize(host.bytes)} on the host`;
  if (refusal) {
    const full = freeDeviceBytes < TRIAL_BYTES + freeMemoryDriftBytes(info);
    const cause = full ? 'the GPU is busy, and its memory is full' : 'no strategy can work';
    return {
      status: full ? 'inconclusive' : 'fail',
      summary: `${cause}: an allocation of ${formatSize(TRIAL_BYTES)} failed`,
      expected: `Small device and pinned allocations succeed, where ${free}.`,
      seen: refusal,
      advice:
        "See what else uses the device, check `ulimit -l`, and look in dmesg for the GPU driver's messages.",
      measurements,
    };
  }
  if (obstacle) {
    return {
      status: 'warn',
      summary: `managed memory cannot be oversubscribed: ${obstacle.cause}`,
      expected: 'A device that pages managed memory on demand.',
      seen: `${asSentence(obstacle.reason)} The target is ${info.target}; ${free}.`,
      advice: obstacle.advice,
      measurements,
    };
  }
  const overflowBytes = Math.min(spendable(host.bytes), pinned?.bytes ?? Infinity);
  const banned = info.capabilities.managedForbidden ? '; managed memory is forbidden' : '';
  return {
    status: 'pass',
    summary: `oversubscription can work, with up to ${formatSize(overflowBytes)} of overflow${banned}`,
    measurements,
  };
}

export const preflightCheck: Check<Preflight> = defineCheck({
  id: 'oversub.preflight',
  title: 'The device, its driver and the host have what oversubscription needs',
  module: import.meta.url,
  sideBySide: true,
  measure: async (context) => ({
    survey: await surveyAsWorker(context),
    refusal: await refusalOf(context.device),
  }),
  judge: judgePreflight,
});
