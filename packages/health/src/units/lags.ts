/** Compares the units' cycles. */
import { groupBy, median, noiseLimit, robustSpread } from '@gpu/core';
import type { Run } from './runner.js';

/** A smaller lag is never blamed. The units of a sound GPU agree far better than this. */
const LEAST_BLAMED_LAG = 0.02;
/** One time alone may be a disturbed one. */
const LEAST_TIMINGS = 2;

/** How the units compare in one kind of work. */
export interface Lags {
  /** By unit, the least share by which its cycles were over the median of a run. A disturbance only adds cycles. */
  ofUnit: Map<number, number>;
  /** The lag up to which a unit is no slower than the others. */
  limit: number;
  slow: number[];
  /** The units that the median unit was slower than in every run, by more than the limit. */
  fast: number[];
}

export function lagsIn(timed: readonly Run[]): Lags {
  const all = timed.flatMap((run) => {
    const samples = run.samples.filter(({ moved }) => !moved);
    if (samples.length === 0) return [];
    const usual = median(samples.map(({ cycles }) => cycles));
    return samples.map(({ unit, cycles }) => ({ unit, lag: cycles / usual - 1 }));
  });
  const ofUnit = new Map<number, number>();
  const greatest = new Map<number, number>();
  for (const [unit, timings] of groupBy(all, (timing) => timing.unit)) {
    if (timings.length < LEAST_TIMINGS) continue;
    const lags = timings.map(({ lag }) => lag);
    ofUnit.set(unit, Math.min(...lags));
    greatest.set(unit, Math.max(...lags));
  }
  const limit = noiseLimit(ofUnit.size > 0 ? [robustSpread([...ofUnit.values()])] : [], LEAST_BLAMED_LAG);
  const units = [...ofUnit.keys()];
  return {
    ofUnit,
    limit,
    slow: units.filter((unit) => ofUnit.get(unit)! > limit),
    fast: units.filter((unit) => 1 / (1 + greatest.get(unit)!) - 1 > limit),
  };
}
