import type { Report } from '../report.js';
import type { TextOptions } from '../terminal.js';
import { requireOneOf } from '../validate.js';
import { renderJson } from './json.js';
import { reportCsv } from './report-csv.js';
import { reportHtml } from './report-html.js';
import { reportJunit } from './report-junit.js';
import { reportMarkdown } from './report-markdown.js';
import { reportText } from './report-text.js';

/** The formats of {@link renderReport}. */
export const REPORT_FORMATS = ['text', 'json', 'junit', 'html', 'markdown', 'csv'] as const;

/** One of {@link REPORT_FORMATS}. */
export type ReportFormat = (typeof REPORT_FORMATS)[number];

const RENDERERS: Record<ReportFormat, (report: Report, options: TextOptions) => string> = {
  text: reportText,
  json: renderJson,
  junit: reportJunit,
  html: reportHtml,
  markdown: reportMarkdown,
  csv: reportCsv,
};

/** A report as a whole file in the given format. */
export function renderReport(
  report: Report,
  format: ReportFormat = 'text',
  options: TextOptions = {},
): string {
  return RENDERERS[requireOneOf('format', format, REPORT_FORMATS)](report, options);
}
