/** Says which kernels a point's lost time went to, and why. */
import { beyondNoise, median, summarize } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import type { ContentionBound } from '@gpu/occupancy';
import { tracedNames } from '@gpu/occupancy/report';
import { launchBound, type LaunchShape } from '@gpu/profile';
import { lossOf, type ModelGroups } from '../launch/usable-units.js';
import type { KernelLaunch, KernelTimes, MixTime } from './times.js';

/**
 * Why a kernel slowed.
 * - `gained-round`: its blocks need another round on the free units.
 * - `stranded-units`: they would not, but for the free units that its clusters cannot use.
 * - `proportional`: it slowed no more than by the share of the units that was lost.
 * - `unaffected`: it slowed by under 2%.
 * - `noisy`: it slowed more, but within the noise of its repeats.
 * - `ran-alone`: most of its time had the whole device, as a cooperative grid has that does not fit beside the hold.
 * - `unexplained`: it slowed more than the model accounts for, or the model does not cover it.
 */
export type Cause =
  'gained-round' | 'stranded-units' | 'proportional' | 'unaffected' | 'noisy' | 'ran-alone' | 'unexplained';

/** One kernel at one point. The model's figures are absent where it has none, or where the launch could not finish. */
export interface KernelLoss extends Partial<ContentionBound> {
  /** Its place in the sweep's `kernels`. */
  readonly kernel: number;
  readonly lostMs: number;
  readonly slowdown: number;
  /** The slowdown's robust standard deviation, where there were repeats. */
  readonly spread?: number;
  readonly cause: Cause;
}

/** A kernel in one launch shape, with its calls and time at the baseline. */
export interface SweptKernel extends LaunchShape {
  readonly name: string;
  /** The C++ name, if `name` is mangled. */
  readonly demangled?: string;
  readonly calls: number;
  readonly baselineMs: number;
}

/** Where one point's lost time went. */
export interface PointLosses {
  /** A placement, or `partition`. */
  readonly curve: string;
  readonly units: number;
  /** The ids of the units that the model took to be lost. */
  readonly ids: readonly number[];
  /** The time of all kernels, and how much more that is than at the baseline. */
  readonly kernelMs: number;
  readonly lostMs: number;
  /** The most lost time first. A kernel that was not called as at the baseline is left out. */
  readonly losses: readonly KernelLoss[];
}

/** What a sweep by kernel stores beside its runs. */
export interface KernelDetails {
  /** The most time first. */
  readonly kernels: readonly SweptKernel[];
  readonly points: readonly PointLosses[];
}

/** The runs of one point. */
export interface MeasuredPoint extends Pick<PointLosses, 'curve' | 'units' | 'ids'> {
  readonly runs: readonly MixTime[];
}

/** The device as the model needs it. With no groups, only the measurements are given. */
export interface ModelledDevice {
  readonly info: DeviceInfo;
  readonly groups: ModelGroups | undefined;
  /** The one for which programs are told their usable units, if it is not the usual one. */
  readonly clusterSize?: number;
}

const UNAFFECTED = 1.02;
/** How far above the proportional slowdown, and above the model's bound, a measurement still counts as that. */
const [OVER_PROPORTION, OVER_BOUND] = [1.03, 1.1];

export function causeOf(
  { slowdown, spread = 0 }: Pick<KernelLoss, 'slowdown' | 'spread'>,
  proportion: number,
  bound?: ContentionBound,
  unclustered: ContentionBound | undefined = bound,
): Cause {
  if (slowdown < UNAFFECTED) return 'unaffected';
  if (!beyondNoise(slowdown - 1, [spread])) return 'noisy';
  if (slowdown <= proportion * OVER_PROPORTION) return 'proportional';
  if (!bound || bound.roundsWhenHeld / bound.rounds <= proportion) return 'unexplained';
  if (slowdown > bound.slowdownAtMost * OVER_BOUND) return 'unexplained';
  return bound.roundsWhenHeld > unclustered!.roundsWhenHeld ? 'stranded-units' : 'gained-round';
}

/** The model's answer for a launch that has lost these units. */
export function boundOf(
  launch: KernelLaunch,
  lost: readonly number[],
  { info, groups }: ModelledDevice,
): ContentionBound | undefined {
  if (!groups) return undefined;
  const { arch, units, limits, waveSize, capabilities } = info;
  const loss = lossOf(groups, lost);
  const card = {
    arch,
    units,
    groups: [...loss.groups],
    limits: { ...limits, arch, waveSize, clusters: capabilities.clusterLaunch },
  };
  return launchBound(launch, card, loss);
}

function timeOf(runs: readonly MixTime[], key: string): { median: number; spread: number } | undefined {
  const samples = runs.flatMap(({ msByKernel }) => msByKernel.get(key) ?? []);
  return 2 * samples.length > runs.length ? summarize(samples) : undefined;
}

const medianTotal = (runs: readonly MixTime[]): number => median(runs.map(({ totalMs }) => totalMs));

/** Compares each point's kernels with the baseline's, and with the model. `mix` has the calls that all runs were weighed by. */
export async function explainLosses(
  mix: KernelTimes,
  baseline: readonly MixTime[],
  points: readonly MeasuredPoint[],
  device: ModelledDevice,
): Promise<KernelDetails> {
  const { info } = device;
  const names = await tracedNames([...mix.values()].map(({ launch }) => launch.name));
  const rows = [...mix]
    .flatMap(([key, row]) => {
      const before = timeOf(baseline, key);
      return before?.median ? { key, ...row, before } : [];
    })
    .sort((a, b) => b.before.median - a.before.median);

  const lossesAt = ({ runs, ...point }: MeasuredPoint): PointLosses => {
    const model = point.ids.length === point.units ? device : { info, groups: undefined };
    const losses = rows.flatMap(({ key, launch, before }, kernel): KernelLoss | [] => {
      const after = timeOf(runs, key);
      if (!after) return [];
      const slowdown = after.median / before.median;
      const spread =
        runs.length > 1 ? Math.hypot(after.spread, slowdown * before.spread) / before.median : undefined;
      const bound = boundOf(launch, point.ids, model);
      const proportion = info.units / (info.units - point.units);
      const ranAlone = runs.some((run) => run.ranAlone.includes(key));
      const cause = ranAlone
        ? 'ran-alone'
        : causeOf(
            { slowdown, spread },
            proportion,
            bound,
            boundOf({ ...launch, clusterSize: 1 }, point.ids, model),
          );
      const finite = Object.entries(bound ?? {}).filter(([, value]) => Number.isFinite(value));
      return {
        kernel,
        lostMs: after.median - before.median,
        slowdown,
        spread,
        cause,
        ...Object.fromEntries(finite),
      };
    });
    const kernelMs = medianTotal(runs);
    const lostMs = kernelMs - medianTotal(baseline);
    return { ...point, kernelMs, lostMs, losses: losses.sort((a, b) => b.lostMs - a.lostMs) };
  };
  return {
    kernels: rows.map(({ launch, calls, before }) => ({
      ...launch,
      ...names.get(launch.name),
      calls,
      baselineMs: before.median,
    })),
    points: points.map(lossesAt),
  };
}
