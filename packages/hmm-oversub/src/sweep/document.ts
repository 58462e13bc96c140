import { deviceRecord, provenance } from '@gpu/check';
import { formatNumber, groupBy } from '@gpu/core';
import { sizeCell, type Cell, type Sweep, type SweepPoint, type SweepSeries } from '@gpu/report';
import { overflowOf, type Plan } from '../plan/plan.js';
import { workloadFacts } from '../kinds/plan.js';
import type { Run } from '../run/run.js';
import { ceilingOf, formatRate, percentOfCeiling } from '../run/throughput.js';
import type { Link } from '../worker/link.js';
import { bestCell, bestOf, describeBest, type Best } from './best.js';
import type { PlannedPoint } from './plan.js';

/** What a sweep of `kind: 'oversub'` keeps beside its curves. */
export interface SweepDetails {
  readonly link: Link;
  readonly best: Best[];
}

/** A point that has had its turn: with its run, or the reason that it has none. */
export type FinishedPoint = PlannedPoint & { readonly run?: Run; readonly error?: string };

function statusOf({ results: [result], observed }: Run): SweepPoint['status'] {
  const { failure, damage } = observed;
  if (result!.status !== 'fail') return result!.status === 'pass' ? 'ok' : 'inconclusive';
  if (!failure || damage.length > 0) return 'fail';
  return failure.kind === 'hung' ? 'timeout' : 'error';
}

function rounded(value: number | undefined): Cell {
  return value === undefined ? null : { value, text: formatNumber(value, 3) };
}

function pointOf({ ratio: x, run, refusal, error }: FinishedPoint): SweepPoint {
  if (!run)
    return { x, median: null, spread: null, status: error ? 'error' : 'skip', note: error ?? refusal };
  const { plan, throughput } = run;
  const { samples = [], workingSet, overflow } = throughput ?? {};
  const status = statusOf(run);
  return {
    x,
    median: workingSet?.median ?? null,
    spread: samples.length > 1 ? workingSet!.spread : null,
    status,
    samples,
    ...(status !== 'ok' && { note: run.results[0]!.summary }),
    columns: {
      overflow: sizeCell(overflowOf(plan)),
      'overflow (GB/s)': rounded(overflow?.median),
      'of link (%)': rounded(throughput && percentOfCeiling(throughput)),
    },
  };
}

/** What the working set would reach if only copying its overflow took time. Kernels are not bound by it. */
function linkBound(points: readonly FinishedPoint[], ceiling: number, fastest: number): SweepSeries {
  const bounds = new Map<number, number>();
  for (const { ratio, run } of points) {
    if (!run?.plan.layout.overflowBytes) continue;
    const { residentBytes, overflowBytes } = run.plan.layout;
    bounds.set(
      ratio,
      Math.max(bounds.get(ratio) ?? 0, (ceiling * (residentBytes + overflowBytes)) / overflowBytes),
    );
  }
  return {
    name: 'what copies allow',
    reference: true,
    // Above the fastest point it bounds nothing, and would only flatten the plot.
    points: [...bounds].flatMap(([x, median]) =>
      median > 1.25 * fastest ? [] : [{ x, median, spread: null, status: 'ok' }],
    ),
  };
}

interface Circumstances {
  readonly link: Link;
  readonly startedAt: Date;
  readonly interrupted: boolean;
  /** Why the managed strategy was left out, where nobody asked for that. */
  readonly noManaged?: string;
}

export function sweepDocument(
  sample: Plan,
  points: readonly FinishedPoint[],
  { link, startedAt, interrupted, noManaged }: Circumstances,
): Sweep<SweepDetails> {
  const { workload, survey } = sample;
  const series: SweepSeries[] = [...groupBy(points, (point) => point.series)].map(([name, own]) => ({
    name,
    points: own.map(pointOf),
  }));
  const best = bestOf(series);
  for (const point of series.flatMap((curve) => curve.points)) {
    point.columns = { ...point.columns, best: bestCell(best, point.x) };
  }
  const findings = best.map(describeBest);
  if (noManaged) findings.push(`The managed strategy was not tried. ${noManaged}`);
  const { median, spread } = ceilingOf(link, workload);
  const fastest = Math.max(...best.map(({ throughput }) => throughput));
  const ratios = [...new Set(points.map(({ ratio }) => ratio))];
  series.push(linkBound(points, median, fastest), {
    name: `link ceiling, ${workload.readOnly ? 'one way' : 'each way'}`,
    reference: true,
    points: ratios.map((x) => ({ x, median, spread, status: 'ok' })),
  });
  findings.push(
    `The link's ceiling for pinned copies is ${formatRate(link.oneWay)} one way, and ${formatRate(link.twoWay)} each way at once.`,
  );
  return {
    schemaVersion: 1,
    ...provenance(startedAt),
    kind: 'oversub',
    title: 'Throughput past device memory',
    device: deviceRecord(survey.info),
    settings: Object.fromEntries(workloadFacts(workload)),
    x: { label: `working set / ${workload.budgetBytes === undefined ? 'device memory' : 'budget'}` },
    y: { label: 'throughput', unit: 'GB/s', better: 'higher' },
    series,
    findings,
    warnings: [...new Set(points.flatMap(({ run }) => run?.plan.warnings ?? []))],
    ...(interrupted && { interrupted }),
    details: { link, best },
  };
}
