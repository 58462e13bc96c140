import { formatNumber, InputError } from '@gpu/core';
import { deviceKind } from '../identity.js';
import {
  axisTitle,
  measuredPoints,
  POINT_VERDICTS,
  type MeasuredPoint,
  type Sweep,
  type SweepPoint,
} from '../sweep.js';
import { toleranceOf, type Change, type CompareOptions, type Comparison } from './comparison.js';
import { compareFigures, type Difference } from './figures.js';
import { comparisonOf, deviceChange, deviceSetup, differentKindsNote, setupChanges } from './setup.js';
import { verdictEffect } from './verdicts.js';

function pointsByPlace(sweep: Sweep): Map<string, MeasuredPoint> {
  // A ratio worked out from sizes may differ in its last digits from run to run.
  return new Map(
    measuredPoints(sweep).map((point) => [`${point.series}\n${formatNumber(point.x, 6)}`, point]),
  );
}

function requireComparable(old: Sweep, next: Sweep): void {
  const [before, after] = [old, next].map(
    ({ kind, x, y }) => `${kind}: ${axisTitle(y)} against ${axisTitle(x)}`,
  );
  if (before !== after) {
    throw new InputError('incomparable', `the sweeps measure different things (${before}; ${after})`);
  }
}

function comparePoints(
  old: SweepPoint | undefined,
  next: SweepPoint | undefined,
  sweep: Sweep,
  tolerance: number,
): Difference | undefined {
  if (old?.status !== next?.status || next?.status === 'inconclusive') {
    const unmeasured = sweep.interrupted ? 'inconclusive' : 'change';
    const skipped = !next || (sweep.interrupted && next.status === 'skip');
    return {
      effect: skipped
        ? unmeasured
        : verdictEffect(old && POINT_VERDICTS[old.status], POINT_VERDICTS[next.status]),
      kind: 'verdict',
      old: old?.status ?? 'not run',
      new: next?.status ?? 'not run',
      detail: next?.note,
    };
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
  let sameKindOfDevice = true;
  if (old.device && next.device) {
    sameKindOfDevice = deviceKind(old.device) === deviceKind(next.device);
    const where = `GPU ${next.device.index}`;
    if (!sameKindOfDevice) {
      notes.push(differentKindsNote(old.device, next.device));
      changes.push(deviceChange(where, old.device, next.device));
    }
    changes.push(...setupChanges(where, deviceSetup(old.device), deviceSetup(next.device)));
  }
  if (old.device?.emulated || next.device?.emulated) {
    notes.push('Emulated figures say nothing about the speed of a real GPU.');
  }
  for (const [side, { warnings = [] }] of Object.entries({ Old: old, New: next })) {
    notes.push(...warnings.map((warning) => `${side} run: ${warning}`));
  }
  for (const [key, { series, x }] of new Map([...before, ...after])) {
    const difference = comparePoints(before.get(key), after.get(key), next, tolerance);
    if (!difference) continue;
    const effect = sameKindOfDevice || difference.kind === 'verdict' ? difference.effect : 'change';
    changes.push({
      ...difference,
      effect,
      where: series,
      what: `${axisTitle(next.x)} = ${formatNumber(x, 6)}`,
    });
  }
  return comparisonOf(old, next, { sameKindOfDevice, compared, notes, changes });
}
