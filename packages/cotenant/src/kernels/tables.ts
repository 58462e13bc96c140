/** The table of one point's kernels. */
import { formatCount, formatPercent, groupBy, sumOf } from '@gpu/core';
import type { Cell, Evidence } from '@gpu/report';
import { times } from '../sweep/curve.js';
import type { Cause, KernelLoss, PointLosses, SweptKernel } from './causes.js';
import { baselineOf, namesOf, pointText } from './words.js';

const CAUSES: Record<Cause, string> = {
  'gained-round': 'gained a round',
  'stranded-units': 'clusters stranded units',
  proportional: 'slowed in proportion',
  unaffected: 'unaffected',
  'ran-alone': 'ran with no hold',
  noisy: 'within its noise',
  unexplained: 'not explained by the model',
};

const COLUMNS = ['kernel', 'blocks', 'time', 'adds', 'slowdown', 'cause', 'rounds', 'bound', 'usable units'];
/** A row of its own is for a kernel that adds the least share of the baseline's time, or that has the large share of it. */
const LISTED = { most: 6, leastShare: 0.001, largeShare: 0.1 };

const percent = (value: number): Cell => ({ value, text: formatPercent(value, 1) });
const ratio = (value?: number, mark = ''): Cell => (value ? { value, text: mark + times(value) } : null);

function shapeText({ gridSize, clusterSize = 1 }: SweptKernel): string {
  return gridSize === undefined
    ? ''
    : `${gridSize}${clusterSize > 1 ? ` in clusters of ${clusterSize}` : ''}`;
}

/** The kernels that lose most, and then the others by cause. */
export function pointTable(point: PointLosses, kernels: readonly SweptKernel[]): Evidence {
  const baselineMs = baselineOf(point);
  const msOf = ({ kernel }: KernelLoss): number => kernels[kernel]!.baselineMs;
  const figures = (ms: number, lostMs: number): Cell[] => [
    percent(ms / baselineMs),
    percent(lostMs / baselineMs),
    ratio(1 + lostMs / ms),
  ];
  const listed = point.losses.filter(
    (loss, rank) =>
      (rank < LISTED.most && loss.lostMs >= LISTED.leastShare * baselineMs) ||
      msOf(loss) >= LISTED.largeShare * baselineMs,
  );
  const names = namesOf(listed.map(({ kernel }) => kernels[kernel]!));
  const rows = listed.map((loss, at): Cell[] => [
    names[at]!,
    shapeText(kernels[loss.kernel]!),
    ...figures(msOf(loss), loss.lostMs),
    CAUSES[loss.cause],
    loss.rounds ? `${loss.rounds} → ${loss.roundsWhenHeld ?? 'stalls'}` : null,
    ratio(loss.slowdownAtMost, '≤'),
    loss.usableUnits ?? null,
  ]);

  const addSum = (label: string, ms: number, lostMs: number, cause: string): void => {
    if (ms >= LISTED.leastShare * baselineMs)
      rows.push([label, null, ...figures(ms, lostMs), cause, null, null, null]);
  };
  const lostBy = (losses: readonly KernelLoss[]): number => sumOf(losses, ({ lostMs }) => lostMs);
  const others = point.losses.filter((loss) => !listed.includes(loss));
  for (const [cause, losses] of groupBy(others, (loss) => loss.cause))
    addSum(formatCount(losses.length, 'other'), sumOf(losses, msOf), lostBy(losses), CAUSES[cause]);
  // Medians do not add up exactly, so the rest counts only where some kernels could not be compared.
  if (point.losses.length < kernels.length)
    addSum(
      'the rest',
      baselineMs - sumOf(point.losses, msOf),
      point.lostMs - lostBy(point.losses),
      'launched differently',
    );
  const title = `Kernels with ${pointText(point)}: ${times(point.kernelMs / baselineMs)} the time`;
  return { title, table: { columns: COLUMNS, rows } };
}
