import {
  renderOutline,
  renderTable,
  requireInteger,
  requireOneOf,
  type Section,
  type TextOptions,
} from '@gpu/report';
import { displayName, type OccupancyReport } from '../document.js';
import { demangleAll } from '../names/demangle.js';
import { shortName } from '../names/parts.js';
import { kernelFacts } from './detail.js';
import { jsonPieces } from './json.js';
import { csvTable, narrowTable, wideTable } from './kernel-tables.js';
import { assumptions, failureSection, overallLine, titleOf, verdictOf } from './overview.js';

const FORMATS = ['text', 'json', 'csv', 'markdown', 'html'] as const;

/** A format of `renderOccupancy`. */
export type OccupancyFormat = (typeof FORMATS)[number];

/** Options of `renderOccupancy`. */
export interface RenderOptions extends TextOptions {
  /** How many kernels text and Markdown list: 50 by default, or `Infinity`. The other formats have all. */
  top?: number;
  /** Text and Markdown show only the gate's failures and verdict. */
  gateOnly?: boolean;
}

const DEFAULT_TOP = 50;

function kernelSections({ kernels }: OccupancyReport, format: 'text' | 'markdown', top: number): Section[] {
  const byNumbers = kernels.length > 0 && kernels.every(({ plan }) => plan);
  const details = (byNumbers || kernels.length === 1 ? kernels : []).map((kernel): Section => ({
    title: `${shortName(displayName(kernel))} on ${kernel.target}`,
    facts: kernelFacts(kernel),
  }));
  const hidden = kernels.length > top ? [`These are the worst ${top}; --top all lists every kernel.`] : [];
  const list: Section[] = [
    ...(details.length > 0
      ? []
      : [{ table: (format === 'text' ? narrowTable : wideTable)(kernels.slice(0, top)) }]),
    { lines: [overallLine(kernels), ...hidden, ...assumptions(kernels)] },
  ];
  return byNumbers ? details : [...details, ...list];
}

/** The report with the names of its worst `top` kernels demangled. */
async function withNames(report: OccupancyReport, top: number): Promise<OccupancyReport> {
  const shown = report.kernels.slice(0, top);
  const names = await demangleAll(shown.filter(({ demangled }) => !demangled).map(({ name }) => name));
  const named = shown.map((kernel) => ({ ...kernel, demangled: kernel.demangled ?? names.get(kernel.name) }));
  return { ...report, kernels: [...named, ...report.kernels.slice(top)] };
}

/** A report as text, JSON, CSV, Markdown, or a page with every kernel's curves. Kernel names stay text in each. */
export async function renderOccupancy(
  report: OccupancyReport,
  format: OccupancyFormat = 'text',
  options: RenderOptions = {},
): Promise<string> {
  const { top = DEFAULT_TOP } = options;
  if (top !== Infinity) requireInteger('top', top, 1);
  const chosen = requireOneOf('format', format, FORMATS);
  if (chosen === 'json') return [...jsonPieces(report)].join('');
  if (chosen === 'csv') return renderTable(csvTable(report), 'csv');
  if (chosen === 'html') return (await import('./page.js')).renderOccupancyPage(report);
  const sections = [
    ...(options.gateOnly ? [] : kernelSections(await withNames(report, top), chosen, top)),
    failureSection(report, top),
  ];
  return renderOutline({ title: titleOf(report), verdict: verdictOf(report), sections }, chosen, options);
}
