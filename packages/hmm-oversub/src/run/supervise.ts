import { whyNoDevices } from '@gpu/check';
import { GpuError } from '@gpu/core';
import type { Plan } from '../plan/plan.js';
import type { Survey } from '../plan/survey.js';
import { GiB } from '../sizes.js';
import type { DeviceChoice } from '../worker/process.js';
import type { Step } from '../worker/share.js';
import { WorkerFailure } from './failure.js';
import type { Observations } from './observations.js';
import { runRounds, type Round } from './rounds.js';
import type { WorkerPool } from './worker-pool.js';

/** How long a worker may go without progress. */
export const DEFAULT_TIMEOUT_MS = 60_000;
/** A loaded machine may need this long to start a process and its driver, however short the timeout. */
const START_MS = 30_000;
/** Pinning takes up to a second for each GiB, and neither it nor the host's fill reports progress. */
const SILENT_MS_PER_GIB = 4000;

/** Starts worker 0 and has it look at the machine. A driver that crashes or hangs as it starts gives `no-device`. */
export async function surveyWith(pool: WorkerPool, choice: DeviceChoice): Promise<Survey> {
  try {
    await pool.call(0, 'open', [choice], START_MS);
    return await pool.call(0, 'survey', [], START_MS);
  } catch (error) {
    if (!(error instanceof WorkerFailure)) throw error;
    throw error.cause instanceof GpuError
      ? error.cause
      : whyNoDevices(error.cause, pool.options.timeoutMs + START_MS);
  }
}

/** Records a worker's failure in place of throwing it. */
export async function noteFailure(seen: Observations, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof WorkerFailure)) throw error;
    seen.failure = { ...error.failure, phase: seen.phase };
  }
}

function stepOf(pool: WorkerPool, worker: number, { hostBytes }: Plan): Step {
  const silentMs = Math.round((hostBytes / GiB) * SILENT_MS_PER_GIB);
  return (name, ...values) =>
    pool.call(worker, 'step', [name, values], name === 'allocate' || name === 'fill' ? silentMs : 0) as never;
}

/** Starts the rest of a pool whose worker 0 made the survey, runs the plan, and sees every worker end well. */
export async function supervise(
  pool: WorkerPool,
  plan: Plan,
  rounds: readonly Round[],
  seen: Observations,
  onStep: (pass?: number) => void,
): Promise<void> {
  const { backend, index } = plan.survey.info;
  const { workers } = plan.workload;
  // Drivers make contexts, and destroy them, one at a time.
  const contextsMs = START_MS + 1000 * workers;
  seen.phase = 'starting';
  onStep();
  const steps = await Promise.all(
    Array.from({ length: workers }, async (_, worker) => {
      if (worker > 0) await pool.call(worker, 'open', [{ backend, index }], contextsMs);
      await pool.call(worker, 'load', [plan.workload], contextsMs);
      return stepOf(pool, worker, plan);
    }),
  );
  await runRounds(steps, plan, rounds, seen, onStep);
  seen.phase = 'ending';
  onStep();
  await pool.close(contextsMs);
}
