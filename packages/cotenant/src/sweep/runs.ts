/** The runs of a sweep over a command, and what they show of the hold. */
import { formatDuration, formatRanges, groupBy, median } from '@gpu/core';
import { tableOf, type Evidence } from '@gpu/report';
import type { KernelTimes } from '../kernels/times.js';
import type { Contention } from '../launch/contention.js';
import { holdFailed, percentRoundedDown } from '../launch/describe.js';
import type { RunOnceResult } from '../launch/run-once.js';
import type { Sample } from './schedule.js';

/** The evidence of one run of a sweep. In a sweep of one run, it is that of the visits to one point. */
export interface SweepRun extends Contention {
  readonly wallMs: number;
}

/** What a sweep's runs give, beside the samples of its schedule. */
export interface MeasuredRuns {
  readonly runs: SweepRun[];
  /** The calls that the samples' kernel times are of. */
  readonly mix?: KernelTimes;
  /** What part of the program the figures cover, if not all. */
  readonly findings?: readonly string[];
}

const SMALL_GPU_SHARE = 0.5;

export function endingOf({ status, stderr, stdout }: RunOnceResult): string {
  const lastLine = (stderr.trimEnd() || stdout.trimEnd()).split('\n').at(-1)!.slice(0, 200);
  return `The command ended with status ${status}. ${lastLine}`.trimEnd();
}

/** The sample of a run that gives no figure. */
export function lostRun(run: RunOnceResult): Sample | undefined {
  const { problem, lostPlacement } = run.contention;
  if (run.timedOut)
    return { failure: 'timeout', note: `Stalled, and was ended after ${formatDuration(run.wallMs)}.` };
  if (holdFailed(run.contention)) return { failure: 'error', note: problem! };
  if (run.status !== 0) return { failure: 'error', note: endingOf(run) };
  return lostPlacement && { placementLost: true };
}

export function wallTimeWarning(runs: readonly SweepRun[]): string[] {
  const baselines = runs.filter(({ requested }) => requested === 0);
  if (baselines.length === 0) return [];
  const share = median(baselines.map(({ gpuMs, wallMs }) => gpuMs / wallMs));
  const remedy = 'Take a figure from the output with --metric.';
  if (share < SMALL_GPU_SHARE) {
    return [
      `The GPU work is a small part of the wall time, at most ${percentRoundedDown(share)}, so the slowdown is understated. ${remedy}`,
    ];
  }
  if (baselines[0]!.launches) return [];
  return [
    `The GPU work may be a small part of the wall time: from outside the program, that cannot be seen. ${remedy}`,
  ];
}

export function evidenceOf(runs: readonly SweepRun[]): Evidence[] {
  const held = runs.filter(({ requested }) => requested > 0);
  const labelOf = ({ method, placement, lostPlacement }: SweepRun): string =>
    lostPlacement ? `moved by the driver, from ${String(lostPlacement)}` : String(placement ?? method);
  const points = groupBy(held, (run) => `${labelOf(run)} ${run.requested}`);
  const heldShareOf = ({ heldKernelShare, launches, heldShare }: SweepRun): number =>
    heldKernelShare ?? (launches ? launches.held / (launches.total || 1) : heldShare);
  const wholeOf = ({ heldKernelShare, launches }: SweepRun): string =>
    heldKernelShare !== undefined ? 'kernel time' : launches ? 'launches' : 'the run';
  const table = tableOf([...points.values()], {
    placement: ([first]) => labelOf(first!),
    units: ([first]) => (first!.method === 'partition' ? first!.units.length : first!.requested),
    'held for at least': (own) =>
      `${percentRoundedDown(Math.min(...own.map(heldShareOf)))} of ${wholeOf(own[0]!)}`,
    'kernels with no shared memory': ([first]) => {
      const keepsOut = first!.keepsOutKernelsWithoutShared;
      return keepsOut === undefined ? null : keepsOut ? 'kept out' : 'not kept out';
    },
    'load (GB/s)': (own) => {
      const rates = own.flatMap(({ bytesPerSecond }) => bytesPerSecond ?? []);
      return rates.length > 0 ? median(rates) / 1e9 : null;
    },
    'ids, over all runs': (own) => formatRanges(own.flatMap(({ units }) => units)),
  });
  return points.size > 0 ? [{ title: 'What was held', table }] : [];
}
