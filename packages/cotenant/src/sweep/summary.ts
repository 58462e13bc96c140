import { deviceRecord, provenance } from '@gpu/check';
import type { DeviceInfo } from '@gpu/hip-native';
import type { Sweep, SweepPoint, SweepSeries } from '@gpu/report';
import { curveOf, idealSlowdown, times, type Scale } from './curve.js';
import { slowdownPlot, type DrawnCurve } from './plot.js';
import { curveName, type Schedule, type SweepOptions } from './schedule.js';

export interface Subject {
  readonly startedAt: Date;
  readonly device: DeviceInfo;
  readonly options: SweepOptions;
  /** A name for each figure of a sample. With none, its one figure is the time that `timeLabel` names. */
  readonly metrics: readonly string[];
  /** The default is wall time. */
  readonly timeLabel?: string;
  readonly settings?: Record<string, string>;
  readonly warnings?: readonly string[];
}

/** A figure that gets this much better with fewer units is probably read the wrong way round. */
const SUSPECT_SLOWDOWN = 0.9;

function idealSeries(name: string, points: readonly SweepPoint[], scale: Scale): SweepSeries[] {
  const { median: baseline, status } = points[0]!;
  if (baseline === null || status !== 'ok' || !scale.wholeUnits) return [];
  const ideals = points.map(({ x }): SweepPoint => {
    const ratio = idealSlowdown(x, scale);
    const median = ratio && (scale.better === 'higher' ? baseline / ratio : baseline * ratio);
    return { x, median, spread: null, status: 'ok' };
  });
  return [{ name, reference: true, points: ideals }];
}

/** The stored form of a schedule that has been run, or partly run. */
export function sweepDocument({ holds, curves, repeats }: Schedule, subject: Subject): Sweep {
  const { device, options, metrics } = subject;
  const y: Sweep['y'] =
    metrics.length === 0
      ? { label: subject.timeLabel ?? 'wall time', unit: 'ms', better: 'lower' }
      : {
          label: metrics.length === 1 ? metrics[0]! : 'figure',
          unit: options.unit,
          better: options.better ?? 'higher',
        };
  const { load, maxOccupancy } = holds[0]!.request;
  const scale = { better: y.better, deviceUnits: device.units, wholeUnits: maxOccupancy === 1 };
  const [series, ideals]: [SweepSeries[], SweepSeries[]] = [[], []];
  const drawn: DrawnCurve[] = [];
  const findings: string[] = [];
  const warnings = new Set(subject.warnings);
  if (holds.some(({ samples }) => samples.filter((sample) => 'figures' in sample).length === 1)) {
    warnings.add('Where a point has one run, its noise is unknown.');
  }

  for (const [metric, prefix] of (metrics.length > 1 ? metrics.map((name) => `${name}, `) : ['']).entries()) {
    for (const curve of curves) {
      const own = holds.filter(({ request }) => request.units === 0 || curveName(request) === curve);
      const ownScale = curve === 'partition' ? { ...scale, wholeUnits: true } : scale;
      const { points, slowdowns, cliffs } = curveOf(own, metric, ownScale);
      const name = `${prefix}${curve}`;
      series.push({ name, points });
      drawn.push({ name, points, slowdowns, cliffs, scale: ownScale });
      if (curve === curves[0]) ideals.push(...idealSeries(`${prefix}proportional ideal`, points, ownScale));
      for (const { from, to, seen, ideal } of cliffs) {
        findings.push(
          `Cliff (${name}): from ${from} to ${to} units ${curve === 'partition' ? 'lost' : 'held'} it runs ${times(seen)} slower, where those units explain ${times(ideal)}.`,
        );
      }
      if (metrics.length > 0 && slowdowns.some((ratio) => ratio !== null && ratio < SUSPECT_SLOWDOWN)) {
        warnings.add(`The figure improves with fewer units. Is ${y.better} really better?`);
      }
    }
  }

  return {
    schemaVersion: 1,
    kind: 'cotenant',
    title: 'With compute units taken away',
    ...provenance(subject.startedAt),
    device: deviceRecord(device),
    settings: { ...subject.settings, load, 'max occupancy': String(maxOccupancy), repeats: String(repeats) },
    x: { label: 'units held' },
    y,
    series: [...series, ...ideals],
    plot: slowdownPlot(drawn),
    findings,
    warnings: [...warnings],
    interrupted: options.signal?.aborted ?? false,
  };
}
