import { formatNumber, InputError } from '@gpu/core';
import {
  axisTitle,
  measuredPoints,
  POINT_VERDICTS,
  type MeasuredPoint,
  type Sweep,
  type SweepPoint,
} from '../sweep.js';
import { toleranceOf, type Change, type CompareOptions, type Comparison } from './comparison.js';
import { compareFigures, EMULATED_SPEEDS, type Difference } from './figures.js';
import { compareDevices, setupChanges, withProvenance } from './setup.js';
import { verdictChange } from './verdicts.js';

function pointsByPlace(sweep: Sweep): Map<string, MeasuredPoint> {
  // A ratio worked out from sizes may differ in its last digits from run to run.
  return new Map(
    measuredPoints(sweep).map((point) => [`${point.series}\n${formatNumber(point.x, 6)}`, point]),
  );
}

function requireComparable(old: Sweep, next: Sweep): void {
  const subject = ({ kind, x, y }: Sweep): string[] => [kind, x.label, x.unit ?? '', y.label, y.unit ?? ''];
  if (subject(old).every((field, at) => field === subject(next)[at])) return;
  const [before, after] = [old, next].map(
    ({ kind, x, y }) => `${kind}: ${axisTitle(y)} against ${axisTitle(x)}`,
  );
  throw new InputError('incomparable', `the sweeps measure different things (${before}; ${after})`);
}

function comparePoints(
  old: SweepPoint | undefined,
  next: SweepPoint | undefined,
  sweep: Sweep,
  tolerance: number,
): Difference | undefined {
  const change = verdictChange(
    ...[old, next].map(
      (one) => one && { status: POINT_VERDICTS[one.status], name: one.status, detail: one.note },
    ),
  );
  if (change) {
    const skipped = !next || (sweep.interrupted && next.status === 'skip');
    return skipped ? { ...change, effect: sweep.interrupted ? 'inconclusive' : 'change' } : change;
  }
  if (old?.status !== 'ok' || old.median === null || !next || next.median === null) return undefined;
  const { unit, better } = sweep.y;
  const [before, after] = [old, next].map(({ median, spread }) => ({
    value: median!,
    spread: spread ?? undefined,
    kind: 'performance' as const,
    unit,
    better,
  }));
  return compareFigures(before!, after!, tolerance);
}

/** The points of a sweep that stopped working, or moved by more than their noise. */
export function compareSweeps(old: Sweep, next: Sweep, options: CompareOptions = {}): Comparison {
  const tolerance = toleranceOf(options);
  requireComparable(old, next);
  const [before, after] = [pointsByPlace(old), pointsByPlace(next)];
  const compared = [...before.keys()].filter((key) => after.has(key)).length;
  if (compared === 0) throw new InputError('incomparable', 'the sweeps have no point in common');

  const notes: string[] = [];
  const changes: Change[] = setupChanges('Sweep', old.settings ?? {}, next.settings ?? {});
  const found = { sameKindOfDevice: true, compared, notes, changes };
  if (old.device && next.device) compareDevices(found, `GPU ${next.device.index}`, old.device, next.device);
  const emulated = old.device?.emulated || next.device?.emulated;
  if (emulated) notes.push(EMULATED_SPEEDS);
  for (const [side, { warnings = [] }] of Object.entries({ Old: old, New: next })) {
    notes.push(...warnings.map((warning) => `${side} run: ${warning}`));
  }
  for (const [key, { series, x }] of new Map([...before, ...after])) {
    const difference = comparePoints(before.get(key), after.get(key), next, tolerance);
    if (!difference || (emulated && difference.kind !== 'verdict')) continue;
    const effect = found.sameKindOfDevice || difference.kind === 'verdict' ? difference.effect : 'change';
    changes.push({
      ...difference,
      effect,
      where: series,
      what: `${axisTitle(next.x)} = ${formatNumber(x, 6)}`,
    });
  }
  return withProvenance(old, next, found);
}
