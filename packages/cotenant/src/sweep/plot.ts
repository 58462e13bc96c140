import { distinct } from '@gpu/core';
import type { Plot, PlotSeries } from '@gpu/report';
import { idealSlowdown, type Curve, type Scale } from './curve.js';

export interface DrawnCurve extends Curve {
  readonly name: string;
  readonly scale: Scale;
}

/** Cliffs at one count share a label if they are within this share of the plot's height. */
const LABEL_HEIGHT = 0.06;

function measured({ name, points, slowdowns, cliffs }: DrawnCurve): PlotSeries {
  return {
    name,
    points: points.map(({ x, median, spread }, at) => {
      const y = slowdowns[at]!;
      const label = cliffs.some(({ to }) => to === x) ? 'cliff' : undefined;
      return { x, y, spread: y && spread ? (y * spread) / median! : undefined, label };
    }),
  };
}

function ideal({ name, points, scale }: DrawnCurve, belongsTo: number): PlotSeries[] {
  const line = points.map(({ x }) => ({ x, y: idealSlowdown(x, scale) }));
  return scale.wholeUnits ? [{ name: `${name}, ideal`, dashed: true, belongsTo, points: line }] : [];
}

/** Slowdowns, so that figures of different sizes compare. With no reliable baseline there are none. */
export function slowdownPlot(curves: readonly DrawnCurve[]): Plot | undefined {
  const slowdowns = curves.flatMap((curve) => curve.slowdowns.filter((ratio) => ratio !== null));
  if (slowdowns.length === 0) return undefined;
  const ideals = curves.flatMap(ideal);
  const series = curves.map(measured);
  const height = Math.max(...slowdowns) - 1;
  const labelled = series.flatMap(({ points }) => points.filter(({ label }) => label));
  for (const point of labelled) {
    const isUnder = ({ x, y }: typeof point): boolean =>
      x === point.x && y! > point.y! && y! - point.y! < LABEL_HEIGHT * height;
    if (labelled.some(isUnder)) point.label = undefined;
  }
  return {
    title:
      ideals.length > 0
        ? 'Slowdown, beside the dashed ideal of a speed in proportion to the free units'
        : 'Slowdown',
    x: {
      label: 'units taken away',
      ticks: distinct(curves.flatMap(({ points }) => points.map(({ x }) => x))),
    },
    y: { label: 'slowdown (×)', min: Math.floor(50 * Math.min(1, ...slowdowns)) / 50 },
    series: [...series, ...ideals],
  };
}
