import { randomInt } from 'node:crypto';
import type { DeviceInfo } from '@gpu/hip-native';
import { availableHostMemory } from '../plan/host-memory.js';
import type { Plan } from '../plan/plan.js';
import type { Damage, PassRecord, Step } from '../worker/share.js';
import type { Pattern } from '../workload.js';
import type { Phase } from './failure.js';
import type { Observations } from './observations.js';

/** One fill, the passes over it, and its verification. */
export interface Round {
  readonly pattern: Pattern;
  readonly passes: number;
}

function durationOf(records: readonly PassRecord[]): number {
  if (records.length === 1) return records[0]!.deviceMs;
  return Math.max(...records.map(({ endMs }) => endMs)) - Math.min(...records.map(({ startMs }) => startMs));
}

/** The device memory that all workers took, from the free memory that each one saw before and after. */
function deviceMemoryTaken(
  { privateToProcess }: DeviceInfo,
  before: readonly number[],
  after: readonly number[],
): { freeBeforeBytes: number; takenBytes: number } {
  const freeBeforeBytes = Math.min(...before);
  const drops = after.map((free, worker) => Math.max(0, before[worker]! - free));
  const sum = drops.reduce((total, bytes) => total + bytes);
  // Workers that share a device each see what all of them took, so adding their figures would count it many times.
  return {
    freeBeforeBytes,
    takenBytes: privateToProcess ? Math.min(freeBeforeBytes, sum) : Math.max(...drops),
  };
}

/** Takes the workers through a plan together: none begins a step before all have finished the one before. */
export async function runRounds(
  workers: readonly Step[],
  plan: Plan,
  rounds: readonly Round[],
  seen: Observations,
  onStep: (pass?: number) => void = () => {},
): Promise<void> {
  const { strategy, budgetBytes } = plan.workload;
  const all = <T>(work: (step: Step, index: number) => Promise<T>): Promise<T[]> =>
    Promise.all(workers.map(work));
  const enter = (phase: Phase, pass?: number): number => {
    seen.phase = phase;
    onStep(pass);
    return performance.now();
  };

  const allocating = enter('allocating');
  if (strategy === 'managed' && budgetBytes !== undefined) await workers[0]!('leaveFree', budgetBytes);
  const freeBefore = await all((step) => step('freeBytes'));
  await all((step) => step('allocate', plan.layout));
  seen.allocateMs = performance.now() - allocating;

  for (const round of rounds) {
    const { pattern, passes } = round;
    // Wrong data is noted as soon as a worker finds it, so that another worker's failure cannot hide it.
    const noted = <T extends { damage?: Damage }>(worker: number, result: T): T => {
      if (result.damage) seen.damage.push({ worker, pattern, ...result.damage });
      seen.damage.sort((a, b) => a.worker - b.worker);
      return result;
    };
    // Memory that an earlier run left behind must not look right.
    const seed = randomInt(2 ** 32);
    enter('filling');
    await all((step, index) => step('fill', pattern, (seed + index * 0x3c6ef35f) >>> 0));
    for (let pass = 0; pass < passes; pass++) {
      enter('running passes', pass);
      const records = await all(async (step, index) => noted(index, await step('pass')));
      if (round === rounds[0]) seen.passMs.push(durationOf(records));
      if (seen.damage.length > 0) return;
    }

    seen.peak ??= {
      ...deviceMemoryTaken(plan.survey.info, freeBefore, await all((step) => step('freeBytes'))),
      hostBytes: Math.max(0, plan.survey.host.bytes - availableHostMemory().bytes),
    };

    const verifying = enter('verifying');
    const results = await all(async (step, index) => noted(index, await step('verify')));
    seen.verifyMs = performance.now() - verifying;
    const hostBytes = results.reduce((sum, { hostWords }) => sum + 4 * hostWords, 0);
    seen.verified = { deviceBytes: plan.totalBytes, hostBytes };
    if (seen.damage.length > 0) return;
  }
}
