/** Names the kernels behind a sweep's cliffs and stalls, and says what to try. */
import { formatCount, formatPercent, groupBy, sumOf } from '@gpu/core';
import type { DeviceInfo } from '@gpu/hip-native';
import { usableUnits } from '../launch/usable-units.js';
import { times } from '../sweep/curve.js';
import {
  boundOf,
  type KernelDetails,
  type KernelLoss,
  type MeasuredPoint,
  type ModelledDevice,
  type PointLosses,
  type SweptKernel,
} from './causes.js';
import { baselineOf, namesOf, pointText } from './words.js';

/**
 * A curve's first finding is where kernels that fell off a cliff add this share of the baseline's time, and it has another
 * where new ones add the later share. Beside the worst, it names a few that each add the first share.
 */
const NAMED = { share: 0.02, laterShare: 0.1, most: 3 };

const isQuantized = ({ cause }: KernelLoss): boolean =>
  cause === 'gained-round' || cause === 'stranded-units';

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
  { info, groups, clusterSize }: ModelledDevice,
  isFirst: boolean,
): string {
  const usable = loss.usableUnits!;
  const isGiven = usableUnits(info, groups!, point.ids, clusterSize) === usable;
  const count = `To try: ${name} can use ${usable} of the ${info.units - point.units} free units${isGiven ? '' : ` (--cluster-size ${size})`}.`;
  if (!isFirst) return count;
  return (
    `${count} Size its grid for that, or tell the library: ${howToTell(info, usable)}. ` +
    "A sweep with a run for each point gives the program each point's count in GPU_SDK_USABLE_UNITS."
  );
}

/** For a point that stalled or failed: the kernel that the model says cannot run there, if there is one. */
export function stallFindings(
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
  const name = namesOf(stuck.slice(0, 1))[0];
  return [`With ${pointText(point)}: ${name} cannot run until the units come back, since ${why}.${others}`];
}

export function cliffFindings({ kernels, points }: KernelDetails, device: ModelledDevice): string[] {
  let advised = 0;
  return [...groupBy(points, ({ curve }) => curve).values()].flatMap((curve) => {
    const fallen = new Set<number>();
    return curve.flatMap((point) => {
      const shareOf = ({ lostMs }: KernelLoss): number => lostMs / baselineOf(point);
      const fresh = point.losses.filter((loss) => isQuantized(loss) && !fallen.has(loss.kernel));
      if (sumOf(fresh, shareOf) < (fallen.size > 0 ? NAMED.laterShare : NAMED.share)) return [];
      for (const { kernel } of fresh) fallen.add(kernel);

      const named = fresh.filter(
        (loss, rank) => rank === 0 || (rank < NAMED.most && shareOf(loss) >= NAMED.share),
      );
      const names = namesOf(named.map(({ kernel }) => kernels[kernel]!));
      const free = device.info.units - point.units;
      const others = fresh.slice(named.length);
      const added = sumOf(others, shareOf);
      const more = `With ${pointText(point)}: further rounds of ${formatCount(others.length, 'other kernel')} add ${formatPercent(added)} to the time.`;
      return [
        ...named.map((loss, at) => culpritText(loss, point, kernels[loss.kernel]!, names[at]!, free)),
        ...(added >= NAMED.share ? [more] : []),
        adviceText(named[0]!, point, kernels[named[0]!.kernel]!, names[0]!, device, advised++ === 0),
      ];
    });
  });
}
