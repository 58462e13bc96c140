/** A sweep's kernels in words and tables. */
import { formatCount, formatPercent, groupBy, sumOf } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import { briefNames } from '@gpu/profile';
import { tableOf, type Cell, type Evidence } from '@gpu/report';
import { usableUnits } from '../launch/usable-units.js';
import { times } from '../sweep/curve.js';
import {
  boundOf,
  type Cause,
  type KernelDetails,
  type KernelLoss,
  type MeasuredPoint,
  type ModelledDevice,
  type PointLosses,
  type SweptKernel,
} from './causes.js';

const CAUSES: Record<Cause, string> = {
  'gained-round': 'gained a round',
  'stranded-units': 'clusters stranded units',
  proportional: 'slowed in proportion',
  unaffected: 'unaffected',
  noisy: 'within its noise',
  unexplained: 'not explained by the model',
};

const NAME_LENGTH = 56;
/** A table lists up to this many kernels: those with this share of the lost time, or of the baseline's. */
const LISTED = { most: 6, share: 0.05 };
/**
 * Findings name up to this many kernels, which each add this share of the baseline's time. After a curve's first such
 * point, another is named only if new kernels add the larger share there.
 */
const NAMED = { most: 3, share: 0.02, laterShare: 0.1 };

const isQuantized = ({ cause }: KernelLoss): boolean =>
  cause === 'gained-round' || cause === 'stranded-units';
const baselineOf = ({ kernelMs, lostMs }: PointLosses): number => kernelMs - lostMs;

const pointText = ({ curve, units }: Pick<PointLosses, 'curve' | 'units'>): string =>
  curve === 'partition'
    ? `a partition without ${formatCount(units, 'unit')}`
    : `${formatCount(units, 'unit')} held, ${curve}`;

function shapeText({ gridSize, clusterSize = 1 }: SweptKernel): string {
  return gridSize === undefined
    ? ''
    : `${gridSize}${clusterSize > 1 ? ` in clusters of ${clusterSize}` : ''}`;
}

/** Kernels whose brief names would be alike get longer ones, so only those that are shown together are named. */
function namesOf(losses: readonly KernelLoss[], kernels: readonly SweptKernel[]): Map<KernelLoss, string> {
  const names = briefNames(
    losses.map(({ kernel }) => kernels[kernel]!),
    NAME_LENGTH,
  );
  return new Map(losses.map((loss, at) => [loss, names[at]!]));
}

function pointTable(point: PointLosses, kernels: readonly SweptKernel[]): Evidence {
  const baselineMs = baselineOf(point);
  const shareOf = ({ kernel }: KernelLoss): number => kernels[kernel]!.baselineMs / baselineMs;
  const matters = (loss: KernelLoss): boolean =>
    shareOf(loss) >= LISTED.share || loss.lostMs >= Math.max(LISTED.share * point.lostMs, baselineMs / 1000);
  const listed = point.losses.filter(matters).slice(0, LISTED.most);
  const names = namesOf(listed, kernels);
  const percent = (value: number): Cell => ({ value, text: formatPercent(value) });
  const ratio = (value?: number, mark = ''): Cell => (value ? { value, text: mark + times(value) } : null);
  const table = tableOf(listed, {
    kernel: (loss) => names.get(loss)!,
    blocks: ({ kernel }) => shapeText(kernels[kernel]!),
    time: (loss) => percent(shareOf(loss)),
    adds: ({ lostMs }) => percent(lostMs / baselineMs),
    slowdown: ({ slowdown }) => ratio(slowdown),
    rounds: ({ rounds, roundsWhenHeld }) => (rounds ? `${rounds} → ${roundsWhenHeld ?? 'stalls'}` : null),
    bound: ({ slowdownAtMost }) => ratio(slowdownAtMost, '≤'),
    'usable units': (loss) => loss.usableUnits ?? null,
    cause: ({ cause }) => CAUSES[cause],
  });
  const otherShare = 1 - sumOf(listed, shareOf);
  const otherLoss = (point.lostMs - sumOf(listed, ({ lostMs }) => lostMs)) / baselineMs;
  if (otherShare >= 0.001) {
    const others = [
      'all others',
      null,
      percent(otherShare),
      percent(otherLoss),
      ratio(1 + otherLoss / otherShare),
    ];
    table.rows.push([...others, null, null, null, null]);
  }
  return { title: `Kernels with ${pointText(point)}: ${times(point.kernelMs / baselineMs)} the time`, table };
}

function culpritText(
  loss: KernelLoss,
  point: PointLosses,
  kernel: SweptKernel,
  name: string,
  free: number,
): string {
  const { gridSize, clusterSize, baselineMs } = kernel;
  const rounds = `${loss.roundsWhenHeld ?? 'endless'} rounds in place of ${loss.rounds}`;
  const why =
    loss.cause === 'stranded-units'
      ? `Its clusters of ${clusterSize} strand ${free - loss.usableUnits!} of the ${free} free units, so its ${gridSize} blocks take ${rounds}.`
      : `It gained a round: its ${gridSize} blocks take ${rounds}.`;
  const share = formatPercent(baselineMs / baselineOf(point));
  return `With ${pointText(point)}: ${name}, which has ${share} of the kernel time, runs ${times(loss.slowdown)} slower. ${why}`;
}

function howToTell({ vendor, units }: DeviceInfo, usable: number): string {
  return vendor === 'nvidia'
    ? `in PyTorch call torch.backends.cuda.preferred_blas_library("cublaslt") and torch._C._set_sm_carveout_experimental(${units - usable}), or in cuBLASLt set CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET to ${usable}`
    : `in hipBLASLt set HIPBLASLT_MATMUL_DESC_SM_COUNT_TARGET to ${usable}, or for its Stream-K kernels TENSILE_STREAMK_MAX_CUS=${usable}`;
}

/** The count is for the kernel that loses most. Larger clusters may use fewer units, but a library that is told may choose others. */
function adviceText(
  loss: KernelLoss,
  point: PointLosses,
  { clusterSize: size = 1 }: SweptKernel,
  name: string,
  { info, groups, clusterSize }: ModelledDevice & { clusterSize?: number },
): string {
  const usable = loss.usableUnits!;
  const isGiven = usableUnits(info, groups!, point.ids, clusterSize) === usable;
  return (
    `To try: ${name} can use ${usable} of the ${info.units - point.units} free units. ` +
    `Size its grid for that, or tell the library: ${howToTell(info, usable)}. ` +
    `A sweep with a run for each point${isGiven ? '' : ` and --cluster-size ${size}`} gives the program each point's count in GPU_SDK_USABLE_UNITS.`
  );
}

/** For a point that stalled or failed: the kernel that the model says cannot run there, if there is one. */
export function describeStall(
  point: MeasuredPoint,
  kernels: readonly SweptKernel[],
  device: ModelledDevice,
): string[] {
  const stuck = kernels.filter((kernel) => boundOf(kernel, point.ids, device)?.roundsWhenHeld === Infinity);
  if (stuck.length === 0) return [];
  const { clusterSize = 1 } = stuck[0]!;
  const why =
    clusterSize > 1
      ? `no group has room for one of its clusters of ${clusterSize}`
      : 'a die has no free unit';
  const others =
    stuck.length > 1 ? ` The same holds for ${formatCount(stuck.length - 1, 'other kernel')}.` : '';
  const name = briefNames(stuck.slice(0, 1), NAME_LENGTH)[0];
  return [`With ${pointText(point)}: ${name} cannot run until the units come back, since ${why}.${others}`];
}

/** A table for each point, and findings where kernels fall off their cliffs. */
export function describeKernels(
  { kernels, points }: KernelDetails,
  device: ModelledDevice & { clusterSize?: number },
): { findings: string[]; evidence: Evidence[] } {
  const findings = [...groupBy(points, ({ curve }) => curve).values()].flatMap((curve) => {
    const fallen = new Set<number>();
    return curve.flatMap((point) => {
      const shareOf = ({ lostMs }: KernelLoss): number => lostMs / baselineOf(point);
      const fresh = point.losses.filter((loss) => isQuantized(loss) && !fallen.has(loss.kernel));
      const named = fresh.filter((loss) => shareOf(loss) >= NAMED.share).slice(0, NAMED.most);
      const [worst] = named;
      if (!worst || (fallen.size > 0 && sumOf(fresh, shareOf) < NAMED.laterShare)) return [];
      for (const { kernel } of fresh) fallen.add(kernel);
      const names = namesOf(named, kernels);
      const free = device.info.units - point.units;
      return [
        ...named.map((loss) => culpritText(loss, point, kernels[loss.kernel]!, names.get(loss)!, free)),
        adviceText(worst, point, kernels[worst.kernel]!, names.get(worst)!, device),
      ];
    });
  });
  return { findings, evidence: points.map((point) => pointTable(point, kernels)) };
}
