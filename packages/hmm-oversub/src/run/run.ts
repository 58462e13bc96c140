import { INTERRUPTED, reportOf, type Verdict } from '@gpu/check';
import { asSentence, GpuError, requireInteger, requireTimeout } from '@gpu/core';
import type { BackendOptions, DeviceInfo } from '@gpu/hip-native';
import type { Report } from '@gpu/report';
import { makePlan, type Plan } from '../plan/plan.js';
import type { Survey } from '../plan/survey.js';
import { gigabytesPerSecond } from '../sizes.js';
import type { Link } from '../worker/link.js';
import { resolveWorkload, type WorkloadOptions } from '../workload.js';
import { noObservations, type Observations } from './observations.js';
import type { Phase } from './failure.js';
import { judgeRun } from './judge.js';
import { speedMeasurements, throughputOf, type Throughput } from './throughput.js';
import { WorkerPool } from './worker-pool.js';
import { DEFAULT_TIMEOUT_MS, noteFailure, supervise, surveyWith } from './supervise.js';

/** Where a run is. */
export interface RunProgress {
  readonly plan: Plan;
  readonly phase: Phase;
  /** The pass that is running, counted from 0. */
  readonly pass?: number;
  /** How much of the working set this step has been through. */
  readonly doneBytes: number;
  /** The throughput of the last whole pass, in GB/s. */
  readonly throughput?: number;
  /** The process ids of the workers that have started, in their order. */
  readonly pids: readonly number[];
}

/** A workload, and where and how to run it. */
export interface RunOptions extends WorkloadOptions, BackendOptions {
  /** The device's index. The default is 0. */
  readonly device?: number;
  /** A worker that makes no progress for this long has hung. The default is a minute. */
  readonly timeoutMs?: number;
  /** Ends the workers. A run that had a plan by then is `inconclusive`. */
  readonly signal?: AbortSignal;
  /** Called once, as soon as the device has been opened. */
  readonly onDevice?: (info: DeviceInfo) => void;
  readonly onProgress?: (progress: RunProgress) => void;
}

/**
 * A report with the one result `oversub.run`, and all that it rests on.
 *
 * @schema oversub-run
 */
export interface Run extends Report {
  readonly plan: Plan;
  readonly observed: Observations;
  /** Absent if nothing overflowed, or the run ended before it was measured. */
  readonly link?: Link;
  /** Absent unless every pass ran and the data was right. */
  readonly throughput?: Throughput;
}

/** Surveys the device that the options choose. */
export async function surveyFor(pool: WorkerPool, options: Omit<RunOptions, 'onProgress'>): Promise<Survey> {
  const { backend, fallback, device = 0, onDevice } = options;
  const survey = await surveyWith(pool, { backend, fallback, index: requireInteger('device', device) });
  onDevice?.(survey.info);
  return survey;
}

export function limitsOf({ timeoutMs = DEFAULT_TIMEOUT_MS, signal }: BackendOptions): {
  timeoutMs: number;
  signal?: AbortSignal;
} {
  return { timeoutMs: requireTimeout('timeoutMs', timeoutMs), signal };
}

/**
 * Says what {@link runOversub} would allocate, and why that is safe. It opens the device in another process.
 *
 * @throws An `InputError` with the numbers, if it would not be safe.
 */
export async function planOversub(options: RunOptions = {}): Promise<Plan> {
  const workload = resolveWorkload(options);
  await using pool = new WorkerPool(workload.strategy, limitsOf(options));
  return makePlan(workload, await surveyFor(pool, options));
}

/**
 * Runs a workload in supervised processes, and verifies all its data. Wrong data, or a worker that crashes,
 * hangs or cannot allocate, gives a result that fails and names the worker.
 *
 * @throws What {@link planOversub} throws, before anything is allocated.
 */
export function runOversub(options: RunOptions = {}): Promise<Run> {
  return runWithLink(undefined, options);
}

/** Does what {@link runOversub} does, but does not measure the link again if it is given. */
export async function runWithLink(measured: Link | undefined, options: RunOptions): Promise<Run> {
  const startedAt = new Date();
  const workload = resolveWorkload(options);
  const seen = noObservations();
  let pass: number | undefined;
  const done = new Map<number, number>();
  const report = (): void => {
    const lastMs = seen.passMs.at(-1);
    options.onProgress?.({
      plan,
      phase: seen.phase,
      pass,
      doneBytes: [...done.values()].reduce((sum, bytes) => sum + bytes, 0),
      throughput: lastMs ? gigabytesPerSecond(plan.totalBytes, lastMs) : undefined,
      pids: pool.pids,
    });
  };
  const onStep = (next?: number): void => {
    pass = next;
    done.clear();
    report();
  };
  await using pool = new WorkerPool(workload.strategy, {
    ...limitsOf(options),
    onProgress: (worker, doneBytes) => {
      done.set(worker, doneBytes);
      report();
    },
  });
  const plan = makePlan(workload, await surveyFor(pool, options));

  let link = measured;
  let verdict: Verdict;
  try {
    await noteFailure(seen, async () => {
      if (!link && plan.layout.overflowBytes > 0) {
        seen.phase = 'measuring the link';
        onStep();
        link = await pool.call(0, 'measureLink', [plan.linkCopyBytes], DEFAULT_TIMEOUT_MS);
      }
      await supervise(pool, plan, [workload], seen, onStep);
    });
    verdict = judgeRun(plan, seen);
  } catch (error) {
    if (!(error instanceof GpuError && error.code === 'aborted')) throw error;
    verdict =
      seen.damage.length > 0
        ? judgeRun(plan, seen)
        : { ...INTERRUPTED, summary: `${INTERRUPTED.summary} before its data was verified` };
  }

  const { info } = plan.survey;
  const intact = seen.verified && seen.damage.length === 0;
  const throughput = intact ? throughputOf(plan, seen.passMs, link) : undefined;
  const measurements = { ...verdict.measurements, ...(throughput && speedMeasurements(throughput)) };
  const result = { ...verdict, summary: asSentence(verdict.summary), measurements };
  return {
    ...reportOf('oversub-run', info, startedAt, [['oversub.run', result]]),
    plan,
    observed: seen,
    link,
    throughput,
  };
}
