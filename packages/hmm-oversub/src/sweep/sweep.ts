import { GpuError } from '@gpu/hip-native';
import { InputError, type Sweep } from '@gpu/report';
import type { Plan } from '../plan/plan.js';
import type { Crew } from '../run/crew.js';
import { WorkerError } from '../run/failure.js';
import { choiceOf, limitsOf, runBeside } from '../run/run.js';
import { crewFor, defaultTimeoutMs, surveyWith } from '../run/supervise.js';
import type { Link } from '../worker/link.js';
import { sweepDocument, type FinishedPoint, type SweepDetails } from './document.js';
import {
  isTooLarge,
  planPoints,
  pointsOf,
  whyNoManaged,
  type PlannedPoint,
  type SweepOptions,
} from './plan.js';

/** A crew that sees the device as managed workers would, so that it can tell whether they may run. */
function scouts(options: SweepOptions): Crew {
  pointsOf(options);
  return crewFor('managed', limitsOf(options));
}

/** Plans each point of {@link sweepOversub}, and allocates nothing. It throws as that does. */
export async function planSweep(options: SweepOptions = {}): Promise<PlannedPoint[]> {
  await using crew = scouts(options);
  return planPoints(options, await surveyWith(crew, choiceOf(options)));
}

async function prepare(
  options: SweepOptions,
): Promise<{ points: PlannedPoint[]; largest: Plan; link: Link }> {
  await using crew = scouts(options);
  const points = planPoints(options, await surveyWith(crew, choiceOf(options)));
  const largest = points.findLast(({ plan }) => plan)!.plan!;
  try {
    return {
      points,
      largest,
      link: await crew.ask(0, 'measureLink', [largest.linkCopyBytes], defaultTimeoutMs),
    };
  } catch (error) {
    if (!(error instanceof WorkerError)) throw error;
    throw new GpuError(error.code ?? 'driver-error', `The link could not be measured: ${error.message}`);
  }
}

/**
 * Measures throughput against ratio for each strategy, beside the link's ceiling. Every point is a whole run in
 * fresh processes, and is verified. One that is too large for the host is skipped; one that fails loses no other.
 *
 * @throws An `InputError` with the numbers, if no point is safe to run.
 */
export async function sweepOversub(options: SweepOptions = {}): Promise<Sweep<SweepDetails>> {
  const startedAt = new Date();
  const { points, largest, link } = await prepare(options);
  const { backend, index: device } = largest.survey.info;
  const { signal, onProgress } = options;
  const finished: FinishedPoint[] = [];
  for (const [at, point] of points.entries()) {
    if (!point.plan) {
      finished.push(point);
      continue;
    }
    try {
      const run = await runBeside(link, {
        ...options,
        ...point.options,
        backend,
        device,
        onProgress: (progress) => onProgress?.({ ...progress, point: at, points: points.length }),
      });
      if (!signal?.aborted || run.observed.damage.length > 0) finished.push({ ...point, run });
    } catch (error) {
      if (!(error instanceof GpuError || error instanceof InputError)) throw error;
      // The machine has changed since the points were planned.
      if (!signal?.aborted)
        finished.push({ ...point, [isTooLarge(error) ? 'refusal' : 'error']: error.message });
    }
    if (signal?.aborted) break;
  }
  const leftOut = !options.strategies && points.every(({ options: own }) => own.strategy !== 'managed');
  return sweepDocument(largest, finished, {
    link,
    startedAt,
    interrupted: signal?.aborted === true,
    noManaged: leftOut ? whyNoManaged(options, largest.survey) : undefined,
  });
}
