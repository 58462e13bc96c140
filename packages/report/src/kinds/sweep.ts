import { formatCount, formatNumber, requireOneOf } from '@gpu/core';
import schema from '../../schema/sweep.schema.json';
import { compareSweeps } from '../compare/sweeps.js';
import { aboutRun, formatDevice, markEmulated } from '../identity.js';
import type { DocumentKind, RenderContext } from '../kind.js';
import type { Fact, Outline } from '../outline.js';
import type { Plot } from '../plot/plot.js';
import { renderDocument } from '../render/document.js';
import type { TestCase, TestSuite } from '../render/junit.js';
import { exitStatus } from '../status.js';
import { axisTitle, measuredPoints, POINT_VERDICTS, type MeasuredPoint, type Sweep } from '../sweep.js';
import type { Cell, Table } from '../table.js';
import type { TextOptions } from '../terminal.js';

/** The formats of {@link renderSweep}. */
export const SWEEP_FORMATS = ['text', 'json', 'csv', 'markdown', 'html'] as const;

/** A sweep's curves with their error bars, for `renderPlotSvg` or `plotMarkup`. */
export function sweepPlot(sweep: Sweep): Plot {
  const title = markEmulated(sweep.plot?.title ?? sweep.title, sweep.device?.emulated);
  if (sweep.plot) return { ...sweep.plot, title };
  return {
    title,
    x: { label: axisTitle(sweep.x), scale: sweep.x.scale },
    y: { label: axisTitle(sweep.y) },
    series: sweep.series.map(({ name, reference, points }) => ({
      name,
      dashed: reference,
      points: points
        .toSorted((a, b) => a.x - b.x)
        .map(({ x, median, spread, status }) => ({
          x,
          y: median,
          spread: spread ?? undefined,
          label: status === 'ok' ? undefined : status,
        })),
    })),
  };
}

function pointsTable(sweep: Sweep, forCsv: boolean): Table {
  const points = measuredPoints(sweep);
  const extras = [...new Set(points.flatMap((point) => Object.keys(point.columns ?? {})))];
  type Column = [title: string, cell: (point: MeasuredPoint) => Cell, forPeople?: boolean, forCsv?: boolean];
  const status = (point: MeasuredPoint): Cell => ({
    value: point.status,
    status: POINT_VERDICTS[point.status],
  });
  // People get the status where a wide table cannot push it out of view. CSV has the same columns in every file.
  const columns: Column[] = [
    ['series', (point) => point.series, sweep.series.filter((series) => !series.reference).length > 1],
    [axisTitle(sweep.x), (point) => point.x],
    ['status', status, true, false],
    [axisTitle(sweep.y), (point) => point.median],
    [
      'spread',
      ({ spread }) => (spread === null ? null : { value: spread, text: `± ${formatNumber(spread, 2)}` }),
    ],
    ...extras.map((title): Column => [title, (point) => point.columns?.[title] ?? null]),
    ['status', status, false],
    ['emulated', () => sweep.device?.emulated ?? null, false],
    ['note', (point) => point.note ?? null, points.some((point) => point.note)],
  ];
  const shown = columns.filter(([, , people = true, csv = true]) => (forCsv ? csv : people));
  return {
    columns: shown.map(([title]) => title),
    rows: points.map((point) => shown.map(([, cell]) => cell(point))),
  };
}

function pointName(sweep: Sweep, { series, x }: MeasuredPoint): string {
  return `${series}, ${axisTitle(sweep.x)} = ${formatNumber(x)}`;
}

/** A point that failed but has a figure broke some other promise; its data was right. */
const hasWrongData = ({ status, median }: MeasuredPoint): boolean => status === 'fail' && median === null;

function sweepVerdict(sweep: Sweep): Outline['verdict'] {
  const points = measuredPoints(sweep);
  const wrong = points.filter(hasWrongData).length;
  const failed = points.filter(({ status }) => status === 'fail').length;
  const lost = points.filter(({ status }) => status !== 'ok' && status !== 'skip').length - failed;
  const share = (count: number): string => `${count} of ${formatCount(points.length, 'point')}`;
  const sentences = [
    wrong > 0 && `FAIL: wrong data at ${share(wrong)}.`,
    failed > wrong && `${wrong ? 'Another' : 'FAIL:'} ${share(failed - wrong)} failed.`,
    sweep.interrupted && 'Interrupted: these are the points measured until then.',
    lost > 0 && `No reliable figure for ${share(lost)}.`,
    sweep.device?.emulated && 'Emulated: these figures say nothing about the speed of a real GPU.',
  ].filter(Boolean);
  if (sentences.length === 0) return undefined;
  return { status: failed > 0 ? 'fail' : 'warn', text: sentences.join(' '), urgent: failed > 0 };
}

function outline(sweep: Sweep, { format }: RenderContext): Outline {
  // A page is read from the top and a terminal from the bottom.
  const conclusionsFirst = format === 'html';
  const failed = measuredPoints(sweep).filter(({ status }) => status === 'fail');
  const failures = (points: MeasuredPoint[]): string[] =>
    points.map((point) => `${pointName(sweep, point)}: ${point.note ?? 'failed'}`);
  const figures = {
    title: conclusionsFirst || failed.length > 0 ? 'Measurements' : undefined,
    plot: { ...sweepPlot(sweep), title: sweep.plot?.title },
    table: pointsTable(sweep, false),
  };
  const conclusions = [
    { title: 'Findings', lines: sweep.findings },
    { title: 'Warnings', lines: sweep.warnings },
  ];
  const device: Fact[] = sweep.device ? [['device', formatDevice(sweep.device)]] : [];
  return {
    title: sweep.title,
    verdict: sweepVerdict(sweep),
    facts: [...Object.entries(sweep.settings ?? {}), ...device],
    sections: [
      { title: 'Wrong data', lines: failures(failed.filter(hasWrongData)) },
      { title: 'Failures', lines: failures(failed.filter((point) => !hasWrongData(point))) },
      ...(conclusionsFirst ? [...conclusions, figures] : [figures, ...conclusions]),
      ...(sweep.evidence ?? []),
      aboutRun(sweep, sweep.device),
    ],
  };
}

function pointCases(sweep: Sweep): TestCase[] {
  return measuredPoints(sweep).map((point) => ({
    name: pointName(sweep, point),
    status: POINT_VERDICTS[point.status],
    message:
      point.note ??
      (point.median === null ? point.status : `${axisTitle(sweep.y)} = ${formatNumber(point.median)}`),
  }));
}

function testSuites(sweep: Sweep): TestSuite[] {
  const name = markEmulated(`${sweep.host.name}.${sweep.kind}`, sweep.device?.emulated);
  const properties = [
    ...Object.entries(sweep.settings ?? {}),
    ...(sweep.findings ?? []).map((text): Fact => ['finding', text]),
    ...(sweep.warnings ?? []).map((text): Fact => ['warning', text]),
  ];
  return [
    { name, hostname: sweep.host.name, timestamp: sweep.startedAt, properties, cases: pointCases(sweep) },
  ];
}

/** A figure measured against a setting. Its files are known by their shape, since their `kind` says what was swept. */
export const sweepKind: DocumentKind<Sweep> = {
  name: 'sweep',
  schema,
  recognises: (value) => 'series' in value,
  outline,
  table: (sweep) => pointsTable(sweep, true),
  exitStatus: (sweep) =>
    exitStatus({ results: measuredPoints(sweep).map(({ status }) => ({ status: POINT_VERDICTS[status] })) }),
  testSuites,
  compare: compareSweeps,
};

/** A sweep as a table for the terminal, JSON, CSV, Markdown, or a page with its plot. */
export function renderSweep(
  sweep: Sweep,
  format: (typeof SWEEP_FORMATS)[number] = 'text',
  options: TextOptions = {},
): string {
  return renderDocument(sweepKind, sweep, requireOneOf('format', format, SWEEP_FORMATS), options);
}
