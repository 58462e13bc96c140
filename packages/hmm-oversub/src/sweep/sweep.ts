import { GpuError, InputError } from '@gpu/core';
import type { Sweep } from '@gpu/report';
import { lackOf, type Plan } from '../plan/plan.js';
import { WorkerFailure } from '../run/failure.js';
import { limitsOf, runWithLink, surveyFor } from '../run/run.js';
import { DEFAULT_TIMEOUT_MS } from '../run/supervise.js';
import { WorkerPool } from '../run/worker-pool.js';
import type { Link } from '../worker/link.js';
import { sweepDocument, type FinishedPoint, type SweepDetails } from './document.js';
import { planPoints, pointsOf, whyNoManaged, type PlannedPoint, type SweepOptions } from './plan.js';

/** Checks the options, and gives a pool that sees the device as managed workers would, to tell whether they may run. */
function surveyPool(options: SweepOptions): WorkerPool {
  pointsOf(options);
  return new WorkerPool('managed', limitsOf(options));
}

/** Plans each point of {@link sweepOversub}, and allocates nothing. It throws as that does. */
export async function planSweep(options: SweepOptions = {}): Promise<PlannedPoint[]> {
  await using pool = surveyPool(options);
  return planPoints(options, await surveyFor(pool, options));
}

async function prepare(
  options: SweepOptions,
): Promise<{ points: PlannedPoint[]; largest: Plan; link: Link }> {
  await using pool = surveyPool(options);
  const points = planPoints(options, await surveyFor(pool, options));
  const largest = points.findLast(({ plan }) => plan)!.plan!;
  try {
    return {
      points,
      largest,
      link: await pool.call(0, 'measureLink', [largest.linkCopyBytes], DEFAULT_TIMEOUT_MS),
    };
  } catch (error) {
    if (!(error instanceof WorkerFailure)) throw error;
    const { cause, failure } = error;
    const code = cause instanceof GpuError ? cause.code : 'driver-error';
    const details = { cause, log: failure.output, remedy: failure.remedy };
    throw new GpuError(code, `The link could not be measured: ${failure.detail}`, details);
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
      const run = await runWithLink(link, {
        ...options,
        ...point.options,
        backend,
        device,
        onDevice: undefined,
        onProgress: (progress) => onProgress?.({ ...progress, point: at, points: points.length }),
      });
      if (!signal?.aborted || run.observed.damage.length > 0) finished.push({ ...point, run });
    } catch (error) {
      if (!(error instanceof GpuError || error instanceof InputError)) throw error;
      // The machine has changed since the points were planned.
      if (!signal?.aborted)
        finished.push({ ...point, [lackOf(error) === 'host' ? 'refusal' : 'error']: error.message });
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
