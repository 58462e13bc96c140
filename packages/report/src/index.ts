// Stored documents
export type {
  DescribedMeasurement,
  DeviceRecord,
  Evidence,
  Measurement,
  Provenance,
  Report,
  Result,
} from './report.js';
export { exitStatus, STATUSES, worstStatus, type Status } from './status.js';
export type { Sweep, SweepPoint, SweepSeries } from './sweep.js';
export { renderReport, REPORT_FORMATS, type ReportFormat } from './render/report.js';
export { renderSweep, SWEEP_FORMATS, sweepPlot } from './render/sweep.js';

// Comparing them
export {
  comparisonExitStatus,
  type Change,
  type CompareOptions,
  type Comparison,
} from './compare/comparison.js';
export { compareReports } from './compare/reports.js';
export { compareSweeps } from './compare/sweeps.js';
export { renderComparison } from './render/comparison.js';

// Tables, plots and pages
export type { Cell, CellValue, Column, Table } from './table.js';
export { renderTable, tableMarkup } from './render/table.js';
export type { Axis, Plot, PlotSeries } from './plot/plot.js';
export { plotMarkup, renderPlotSvg } from './plot/figure.js';
export type { Fact, Outline, Section } from './outline.js';
export { renderOutline } from './render/outline.js';
export { outlineMarkup } from './render/outline-html.js';
export { markup, type Content, type Markup } from './markup.js';
export { renderPage, type Page } from './render/page.js';
export type { TextOptions } from './terminal.js';

// Numbers
export {
  median,
  quantile,
  repeatUntilQuiet,
  robustSpread,
  type RepeatOptions,
  type Repeats,
} from './statistics.js';
export { formatCount, formatDuration, formatNumber, formatSize, parseSize } from './quantities.js';

// Input
export { InputError } from './input-error.js';

// For the other @gpu packages, which depend on this very version. The published types leave them out.
/** @internal */ export { decodeText } from './decode-text.js';
/** @internal */ export { firstCause } from './first-cause.js';
/** @internal */ export { deviceKind, formatDevice, knownFacts, sameMemory } from './identity.js';
/** @internal */ export { describeMeasurement, formatMeasurement } from './measurement.js';
/** @internal */ export { parseJson } from './parse-json.js';
/** @internal */ export { renderJson } from './render/json.js';
/** @internal */ export { renderJunit, type TestCase, type TestSuite } from './render/junit.js';
/** @internal */ export { explanation } from './render/report-parts.js';
/** @internal */ export { isHealthy } from './status.js';
/** @internal */ export { sweepExitStatus } from './sweep.js';
/** @internal */ export { paint, terminalSafe } from './terminal.js';
/** @internal */ export { invalid, requireInteger, requireNumber, requireOneOf } from './validate.js';
