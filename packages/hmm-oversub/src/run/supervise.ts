import { GpuError } from '@gpu/hip-native';
import { pagingEnvironment } from '../plan/paging.js';
import type { Plan } from '../plan/plan.js';
import type { Survey } from '../plan/survey.js';
import type { DeviceChoice } from '../worker/protocol.js';
import type { Strategy } from '../workload.js';
import { conduct, type Observations, type Round } from './conduct.js';
import { Crew, type CrewOptions } from './crew.js';
import { WorkerError } from './failure.js';

/** How long a worker may go without progress. */
export const defaultTimeoutMs = 60_000;
/** A loaded machine may need this long to start a process and its driver, however short the timeout. */
const startMs = 30_000;

export function crewFor(strategy: Strategy, options: Omit<CrewOptions, 'env'>): Crew {
  return new Crew({ ...options, env: strategy === 'managed' ? pagingEnvironment : {} });
}

/** Starts worker 0 and has it look at the machine. A driver that does not start gives `no-device`. */
export async function surveyWith(crew: Crew, choice: DeviceChoice): Promise<Survey> {
  try {
    await crew.ask(0, 'open', [choice], startMs);
    return await crew.ask(0, 'survey', [], startMs);
  } catch (error) {
    if (!(error instanceof WorkerError)) throw error;
    if (error.code) throw new GpuError(error.code, error.message);
    throw new GpuError('no-device', `The driver did not start: ${error.message}`);
  }
}

/** Records a worker's failure in place of throwing it. */
export async function noteFailure(seen: Observations, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof WorkerError)) throw error;
    seen.failure = { ...error.failure, phase: seen.phase };
  }
}

/** Starts the rest of a crew whose worker 0 made the survey, runs the plan, and sees every worker end well. */
export async function supervise(
  crew: Crew,
  plan: Plan,
  rounds: readonly Round[],
  seen: Observations,
  onStep: (pass?: number) => void,
): Promise<void> {
  const { backend, index } = plan.survey.info;
  const workers = Array.from({ length: plan.workload.workers }, (_, worker) => worker);
  // Drivers make contexts, and destroy them, one at a time.
  const crowdMs = startMs + 1000 * workers.length;
  seen.phase = 'starting';
  onStep();
  await Promise.all(
    workers.map(async (worker) => {
      if (worker > 0) await crew.ask(worker, 'open', [{ backend, index }], crowdMs);
      await crew.ask(worker, 'load', [plan.workload], crowdMs);
    }),
  );
  await conduct(crew, plan, rounds, seen, onStep);
  seen.phase = 'ending';
  onStep();
  await Promise.all(workers.map((worker) => crew.ask(worker, 'close', [], crowdMs)));
}
