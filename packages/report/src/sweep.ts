import type { Plot } from './plot/plot.js';
import type { DeviceRecord, Evidence, Provenance } from './report.js';
import type { Status } from './status.js';
import type { Cell } from './table.js';

/** One setting of a {@link Sweep}, measured several times. */
export interface SweepPoint {
  x: number;
  /** Null when nothing was measured. */
  median: number | null;
  /** The robust standard deviation of the repeats; null when there were too few to tell. */
  spread: number | null;
  /**
   * `fail` is wrong data when there is no median, and another broken promise when there is one. `skip` is a
   * setting that was not run, and `inconclusive` a figure not to rely on.
   */
  status: 'ok' | 'timeout' | 'error' | 'fail' | 'skip' | 'inconclusive';
  samples?: number[];
  /** Why the status is not `ok`, or something else to know, such as `cliff`. */
  note?: string;
  /** More columns for the table, by title, such as a slowdown. They are shown and never compared. */
  columns?: Record<string, Cell>;
}

/** One curve of a {@link Sweep}. */
export interface SweepSeries {
  /** A comparison pairs curves by this, so a writer must keep it from release to release. */
  name: string;
  /** An ideal or a ceiling: drawn dashed, and left out of tables and comparisons. */
  reference?: boolean;
  points: SweepPoint[];
}

/**
 * A figure measured against a setting, in the stored form that `gpu report` and `gpu compare` read.
 * @schema sweep
 */
export interface Sweep<Details = unknown> extends Provenance {
  schemaVersion: 1;
  /** What was swept, such as `cotenant`. Only sweeps with the same kind, and the same labels and units on their axes, can be compared. */
  kind: string;
  title: string;
  /** Null when no device was opened. */
  device: DeviceRecord | null;
  /** What was run, by label, such as the command. A comparison says which of them differ. */
  settings?: Record<string, string>;
  x: { label: string; unit?: string; scale?: 'linear' | 'log' };
  y: { label: string; unit?: string; better: 'higher' | 'lower' };
  series: SweepSeries[];
  /** What to draw, where that says more than the figures as they are. */
  plot?: Plot;
  /** Conclusions in plain words. */
  findings?: string[];
  /** Reasons to doubt the figures. */
  warnings?: string[];
  /** More tables and plots. */
  evidence?: Evidence[];
  /** The writing package's own data. */
  details?: Details;
}

/** An axis's label with its unit. */
export function axisTitle({ label, unit }: { label: string; unit?: string }): string {
  return unit ? `${label} (${unit})` : label;
}

/** The verdict that each status of a point amounts to. */
export const POINT_VERDICTS: Record<SweepPoint['status'], Status> = {
  ok: 'pass',
  timeout: 'error',
  error: 'error',
  fail: 'fail',
  skip: 'skip',
  inconclusive: 'inconclusive',
};

/** A point, with the name of its series. */
export type MeasuredPoint = SweepPoint & { series: string };

/** The points of every series that is no reference. */
export function measuredPoints({ series }: Sweep): MeasuredPoint[] {
  return series.flatMap(({ name, reference, points }) =>
    reference ? [] : points.map((point) => ({ ...point, series: name })),
  );
}
