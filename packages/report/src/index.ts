// Kinds of document
export type { DocumentKind, DocumentOfKind, DocumentOptions, RenderContext, Renderer } from './kind.js';
export { renderDocument, REPORT_FORMATS, streamDocument, type ReportFormat } from './render/document.js';
export type { TestCase, TestSuite } from './render/junit.js';
export { formatPath } from './format-path.js';
export { kinds } from './kinds/all.js';

// Reports and sweeps
export type {
  Action,
  DescribedMeasurement,
  DeviceRecord,
  Evidence,
  Measurement,
  Provenance,
  Report,
  Result,
  RunVerdict,
  UnitMap,
} from './report.js';
export { exitStatus, isHealthy, STATUSES, worstStatus, type Status } from './status.js';
export { verdictOf, withVerdict } from './verdict.js';
export type { Sweep, SweepPoint, SweepSeries } from './sweep.js';
export { renderReport, reportKind } from './kinds/report.js';
export { renderSweep, SWEEP_FORMATS, sweepKind, sweepPlot } from './kinds/sweep.js';
export {
  aboutRun,
  deviceDetails,
  formatDevice,
  formatModes,
  formatTime,
  knownFacts,
  markEmulated,
} from './identity.js';
export { describeMeasurement, formatMeasurement, measurementFacts, performanceOf } from './measurement.js';
export { explanation } from './render/report-parts.js';

// Comparing them
export {
  ABOUT_NODE,
  comparisonExitStatus,
  comparisonOf,
  toleranceOf,
  type Change,
  type CompareOptions,
  type Comparison,
} from './compare/comparison.js';
export { compareFigures, direction, EMULATED_SPEEDS } from './compare/figures.js';
export { compareReports, resultsById } from './compare/reports.js';
export { compareSweeps } from './compare/sweeps.js';
export { comparisonKind, renderComparison } from './kinds/comparison.js';
export { deviceKind, sameMemory } from './identity.js';
export { isComparable } from './compare/scope.js';

// What was found on many nodes
export { nodeSections, type NodeNote } from './by-node/causes.js';
export { renderNodesPage, type NodesPage } from './by-node/page.js';

// Tables, plots and pages
export {
  sizeCell,
  tableOf,
  type Cell,
  type CellValue,
  type Column,
  type Columns,
  type Table,
} from './table.js';
export { renderTable, tableMarkup } from './render/table.js';
export type { Axis, Plot, PlotSeries } from './plot/plot.js';
export { plotMarkup, renderPlotSvg } from './plot/figure.js';
export { SERIES_COLOURS } from './plot/style.js';
export { verdictLine, type Fact, type Outline, type Section } from './outline.js';
export { renderOutline } from './render/outline.js';
export { outlineMarkup } from './render/outline-html.js';
export { markup, type Content, type Markup } from './markup.js';
export { renderPage, type Page } from './render/page.js';
export { asciiJson, renderJson } from './render/json.js';
export { paint, terminalSafe, type TextOptions } from './terminal.js';

// These belong to @gpu/core, and were first released here.
export {
  formatCount,
  formatDuration,
  formatNumber,
  formatSize,
  InputError,
  median,
  parseSize,
  quantile,
  repeatUntilQuiet,
  robustSpread,
  type RepeatOptions,
  type Repeats,
} from '@gpu/core';
