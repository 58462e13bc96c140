import { formatDuration, invalid, requireNumber, within } from '@gpu/core';
import type { Device, Stream } from '@gpu/hip-native';
import type { Sweep } from '@gpu/report';
import { occupy } from '../hold/occupy.js';
import { planHold } from '../hold/plan.js';
import { requireRoom, type HoldRequest } from '../hold/request.js';
import { lostPlacementWarning, Warnings } from '../hold/warnings.js';
import { partition } from '../partition/partition.js';
import { planSchedule, runSchedule, withRounding, type Sample, type SweepOptions } from './schedule.js';
import { sweepDocument } from './summary.js';

/** Does the work once, and resolves when it is done: with a figure, or with nothing to have its wall time taken. */
export type Workload = (run: {
  /** The ids of the units that are held, or that a partition lacks. */
  readonly held: readonly number[];
  readonly freeUnits: number;
  /** The stream to launch on. A partition confines no other. */
  readonly stream: Stream;
  /** Fires when the run has stalled, or the sweep is stopped. */
  readonly signal: AbortSignal;
}) => Promise<number | void> | number | void;

/** A stalled workload has this long to end once the units are back. Later runs would otherwise measure it too. */
const SETTLING_MS = 10_000;

/** Runs a workload beside holds, one run at a time. */
class Runner {
  /** Whether the workload gives figures; it is known after the first run. */
  givesFigures: boolean | undefined;
  #stuck = false;

  constructor(
    private readonly device: Device,
    private readonly workload: Workload,
    private readonly timeoutMs: number,
    private readonly warnings: Warnings,
    private readonly signal?: AbortSignal,
  ) {}

  async run(request: HoldRequest): Promise<Sample> {
    const { device, timeoutMs, warnings, signal } = this;
    if (this.#stuck) return { failure: 'error', note: 'Not run, since a stalled run has not ended.' };
    const options = { ...request, signal, onWarning: warnings.add };
    const inPartition = request.method === 'partition';
    await using hold = request.units > 0 && !inPartition ? await occupy(device, options) : undefined;
    using part = inPartition ? await partition(device, options) : undefined;
    const stop = new AbortController();
    const work = this.#time({
      held: part?.lost ?? hold?.units ?? [],
      freeUnits: part?.units.length ?? device.info.units - request.units,
      stream: part?.stream ?? device.stream,
      signal: stop.signal,
    });
    const figure = await within(work, timeoutMs, signal);
    const outcome = await hold?.release();
    if (outcome?.lostPlacement) warnings.add(lostPlacementWarning(outcome.lostPlacement));
    if (figure !== undefined) {
      if (outcome?.lostPlacement) return { placementLost: true };
      return {
        figures: [figure],
        doubt: outcome?.expired ? 'The hold ended early: its lease ran out.' : undefined,
      };
    }
    stop.abort();
    const ended = work
      .catch(() => {})
      .then(() => device.synchronize())
      .then(() => true);
    this.#stuck = !(await within(ended, SETTLING_MS, signal));
    return { failure: 'timeout', note: `Stalled for ${formatDuration(timeoutMs)}.` };
  }

  async #time(run: Parameters<Workload>[0]): Promise<number> {
    const start = performance.now();
    const figure = await this.workload(run);
    // Work that was only queued is part of the run.
    await this.device.synchronize({ timeoutMs: this.timeoutMs + SETTLING_MS });
    const wallMs = performance.now() - start;
    this.givesFigures ??= figure !== undefined;
    return this.givesFigures ? requireNumber("the workload's figure", figure) : wallMs;
  }
}

/**
 * Runs a function at each count of held units. It first runs once with none and is not measured, so that it can
 * load its kernels; an error there is thrown, and later ones are recorded.
 */
export async function sweep(device: Device, workload: Workload, options: SweepOptions): Promise<Sweep> {
  const startedAt = new Date();
  if (typeof workload !== 'function') throw invalid('workload', 'a function', workload);
  const { timeoutMs } = planSchedule(options);
  const planned = planSchedule({ ...options, leaseMs: options.leaseMs ?? timeoutMs + SETTLING_MS });
  const rounded = new Map<HoldRequest, number>();
  for (const { request } of planned.holds) {
    requireRoom(request, device.info, 0);
    if (request.method !== 'partition') continue;
    using stream = device.createStream({ withoutUnits: request.units });
    rounded.set(request, stream.withoutUnits);
  }
  const schedule = withRounding(planned, rounded);
  const warnings = new Warnings(options.onWarning);
  const runner = new Runner(device, workload, timeoutMs, warnings, options.signal);
  await runner.run(schedule.holds[0]!.request);
  for (const { request } of schedule.holds) {
    // A hold that cannot be planned fails again at its own point, which records the error.
    const plan = await planHold(device, request, { signal: options.signal }).catch(() => undefined);
    plan?.warnings.forEach(warnings.add);
  }
  await runSchedule(schedule, options, ({ request }) => runner.run(request));
  return sweepDocument(schedule, {
    startedAt,
    device: device.info,
    options,
    metrics: runner.givesFigures ? ['figure'] : [],
    warnings: warnings.all,
  });
}
