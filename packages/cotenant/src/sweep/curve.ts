import { beyondNoise, formatCount, formatNumber, median, robustSpread } from '@gpu/core';
import type { SweepPoint } from '@gpu/report';
import type { ScheduledHold } from './schedule.js';

/** A step is a cliff when it costs this much more than the units that it takes, and is clear of the noise. */
const CLIFF_EXCESS = 0.1;

export interface Scale {
  readonly better: 'higher' | 'lower';
  readonly deviceUnits: number;
  /** Blocks that share their units take no known part of the device, so there is no ideal and no cliff. */
  readonly wholeUnits: boolean;
}

/** A step between two neighbouring points. Both ratios are slowdowns. */
export interface Cliff {
  readonly from: number;
  readonly to: number;
  readonly seen: number;
  readonly ideal: number;
}

export interface Curve {
  readonly points: SweepPoint[];
  /** Each point's, where it and the baseline are reliable. */
  readonly slowdowns: readonly (number | null)[];
  readonly cliffs: readonly Cliff[];
}

/** The slowdown if speed were proportional to the units left. */
export function idealSlowdown(units: number, { deviceUnits, wholeUnits }: Scale): number | null {
  return wholeUnits ? deviceUnits / (deviceUnits - units) : null;
}

function pointOf({ units, samples }: ScheduledHold, metric: number): SweepPoint {
  const [failed] = samples.filter((sample) => 'failure' in sample);
  const measured = samples.filter((sample) => 'figures' in sample);
  const figures = measured.map((sample) => sample.figures[metric]!);
  const doubt = samples.flatMap((sample) => ('doubt' in sample && sample.doubt) || [])[0];
  const lost = samples.filter((sample) => 'placementLost' in sample).length;
  const leftOut = lost > 0 ? `Left out ${formatCount(lost, 'run')} whose placement was lost.` : undefined;
  const reached = samples.length > 0;
  return {
    x: units,
    median: figures.length > 0 ? median(figures) : null,
    spread: figures.length > 1 ? robustSpread(figures) : null,
    samples: figures,
    status: failed?.failure ?? (!reached ? 'skip' : doubt || figures.length === 0 ? 'inconclusive' : 'ok'),
    note:
      failed?.note ??
      (reached ? (doubt ?? leftOut ?? measured.find((sample) => sample.note)?.note) : 'not reached'),
  };
}

const reliable = (point: SweepPoint): boolean => point.status === 'ok' && point.median! > 0;

function slowdown(from: SweepPoint, to: SweepPoint, { better }: Scale): number | null {
  if (!reliable(from) || !reliable(to)) return null;
  return better === 'higher' ? from.median! / to.median! : to.median! / from.median!;
}

function cliffBetween(from: SweepPoint, to: SweepPoint, scale: Scale): Cliff | undefined {
  const seen = slowdown(from, to, scale)!;
  const ideal = (scale.deviceUnits - from.x) / (scale.deviceUnits - to.x);
  const spreads = [from, to].map((point) => (point.spread ?? 0) / point.median!);
  const steep = seen > ideal && beyondNoise(seen / ideal - 1, spreads, CLIFF_EXCESS);
  return steep && scale.wholeUnits ? { from: from.x, to: to.x, seen, ideal } : undefined;
}

export const times = (ratio: number): string => `${formatNumber(ratio, 3)}×`;

/** One metric's points over holds of rising count, the baseline first. Only reliable figures get a slowdown. */
export function curveOf(holds: readonly ScheduledHold[], metric: number, scale: Scale): Curve {
  const points = holds.map((hold) => pointOf(hold, metric));
  const sound = points.filter(reliable);
  const cliffs = sound.slice(1).flatMap((point, before) => cliffBetween(sound[before]!, point, scale) ?? []);
  const slowdowns = points.map((point) => slowdown(points[0]!, point, scale));
  const cell = (value: number | null): { value: number; text: string } | null =>
    value === null ? null : { value, text: times(value) };
  for (const [index, point] of points.entries()) {
    point.columns = {
      slowdown: cell(slowdowns[index]!),
      ideal: cell(idealSlowdown(point.x, scale)),
    };
    if (cliffs.some(({ to }) => to === point.x)) point.note = point.note ? `cliff. ${point.note}` : 'cliff';
  }
  return { points, slowdowns, cliffs };
}
