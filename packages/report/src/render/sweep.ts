import { deviceFacts, formatDevice, provenanceFacts } from '../identity.js';
import type { Fact, Outline } from '../outline.js';
import type { Plot } from '../plot/plot.js';
import { formatCount, formatNumber } from '../quantities.js';
import { axisTitle, POINT_VERDICTS, type Sweep } from '../sweep.js';
import type { Cell, Table } from '../table.js';
import type { TextOptions } from '../terminal.js';
import { requireOneOf } from '../validate.js';
import { renderJson } from './json.js';
import { renderOutline } from './outline.js';
import { renderTable } from './table.js';

/** The formats of {@link renderSweep}. */
export const SWEEP_FORMATS = ['text', 'json', 'csv', 'markdown', 'html'] as const;

/** A sweep's curves with their error bars, for `renderPlotSvg` or `plotMarkup`. */
export function sweepPlot(sweep: Sweep): Plot {
  return {
    title: sweep.device?.emulated ? `${sweep.title} (emulated)` : sweep.title,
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
  const measured = sweep.series.filter((series) => !series.reference);
  const points = measured.flatMap((series) =>
    series.points.map((point) => ({ ...point, series: series.name })),
  );
  const extras = [...new Set(points.flatMap((point) => Object.keys(point.columns ?? {})))];
  type Row = (typeof points)[number];
  // CSV keeps every column, so that a script finds the same ones in each file.
  const columns: [title: string, cell: (point: Row) => Cell, wanted?: boolean][] = [
    ['series', (point) => point.series, measured.length > 1],
    [axisTitle(sweep.x), (point) => point.x],
    [axisTitle(sweep.y), (point) => point.median],
    [
      'spread',
      ({ spread }) => (spread === null ? null : { value: spread, text: `± ${formatNumber(spread, 2)}` }),
    ],
    ...extras.map((title): [string, (point: Row) => Cell] => [
      title,
      (point) => point.columns?.[title] ?? null,
    ]),
    ['status', ({ status }) => ({ value: status, status: POINT_VERDICTS[status] })],
    ['emulated', () => sweep.device?.emulated ?? null, false],
    ['note', (point) => point.note ?? null, points.some((point) => point.note)],
  ];
  const shown = columns.filter(([, , wanted = true]) => wanted || forCsv);
  return {
    columns: shown.map(([title]) => title),
    rows: points.map((point) => shown.map(([, cell]) => cell(point))),
  };
}

function sweepVerdict(sweep: Sweep): Outline['verdict'] {
  const points = sweep.series.flatMap((series) => (series.reference ? [] : series.points));
  const lost = points.filter((point) => point.status !== 'ok' && point.status !== 'skip').length;
  const doubts = [
    sweep.interrupted && 'Interrupted: these are the points measured until then.',
    lost > 0 && `No reliable figure for ${lost} of ${formatCount(points.length, 'point')}.`,
    sweep.device?.emulated && 'Emulated: these figures say nothing about the speed of a real GPU.',
  ].filter(Boolean);
  return doubts.length > 0 ? { status: 'warn', text: doubts.join(' ') } : undefined;
}

/** A page is read from the top and a terminal from the bottom, so `conclusionsFirst` is for a page. */
function sweepOutline(sweep: Sweep, conclusionsFirst: boolean): Outline {
  const figures = {
    title: conclusionsFirst ? 'Measurements' : undefined,
    plot: { ...sweepPlot(sweep), title: undefined },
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
      ...(conclusionsFirst ? [...conclusions, figures] : [figures, ...conclusions]),
      ...(sweep.evidence ?? []),
      {
        title: 'About this run',
        appendix: true,
        facts: [...provenanceFacts(sweep), ...(sweep.device ? deviceFacts(sweep.device) : [])],
      },
    ],
  };
}

/** A sweep as a table for the terminal, JSON, CSV, Markdown, or a page with its plot. */
export function renderSweep(
  sweep: Sweep,
  format: (typeof SWEEP_FORMATS)[number] = 'text',
  options: TextOptions = {},
): string {
  requireOneOf('format', format, SWEEP_FORMATS);
  if (format === 'json') return renderJson(sweep);
  if (format === 'csv') return renderTable(pointsTable(sweep, true), 'csv');
  return renderOutline(sweepOutline(sweep, format === 'html'), format, options);
}
