import { invalid } from '@gpu/core';
import schema from '../../schema/report.schema.json';
import { compareReports } from '../compare/reports.js';
import { deviceFacts, markEmulated, provenanceFacts } from '../identity.js';
import type { DocumentKind } from '../kind.js';
import type { Outline, Section } from '../outline.js';
import { renderDocument, type ReportFormat } from '../render/document.js';
import { reportHtml } from '../render/report-html.js';
import { reportSuites } from '../render/report-junit.js';
import {
  actionFacts,
  explanation,
  narrowingFacts,
  reportTitle,
  reportVerdict,
  resultGroups,
  type ResultGroup,
} from '../render/report-parts.js';
import { reportPrometheus } from '../render/report-prometheus.js';
import { reportTable } from '../render/report-table.js';
import { reportText } from '../render/report-text.js';
import type { Report } from '../report.js';
import { exitStatus } from '../status.js';
import type { TextOptions } from '../terminal.js';
import { verdictOf } from '../verdict.js';

function groupSection({ title, device, results }: ResultGroup): Section {
  return {
    title,
    facts: device && deviceFacts(device),
    table: {
      columns: ['status', 'check', 'summary'],
      rows: results.map(({ status, id, summary }) => [markEmulated(status, device?.emulated), id, summary]),
    },
  };
}

function problemSections({ label, results }: ResultGroup): Section[] {
  return results
    .filter((result) => result.status !== 'pass')
    .map((result) => ({ title: `${label}, ${result.id}: ${result.status}`, facts: explanation(result) }));
}

function outline(report: Report): Outline {
  const groups = resultGroups(report);
  return {
    title: reportTitle(report),
    verdict: reportVerdict(report),
    facts: [...actionFacts(report), ...narrowingFacts(report), ...provenanceFacts(report)],
    sections: [...groups.map(groupSection), ...groups.flatMap(problemSections)],
  };
}

function reasonLine(report: Report): string {
  const { action, reason } = verdictOf(report);
  return `${action === 'none' ? 'ok' : action}: ${reason}\n`;
}

function validate({ devices, results }: Report, prefix: string): void {
  const indexes = devices.map(({ index }) => index);
  const repeated = indexes.findIndex((index, at) => indexes.indexOf(index) !== at);
  if (repeated >= 0) {
    throw invalid(`${prefix}: devices[${repeated}].index`, 'unique', indexes[repeated], 'invalid-report');
  }
  const stray = results.findIndex(({ device }) => device !== null && !indexes.includes(device));
  if (stray >= 0) {
    const expected = 'the index of one of its devices, or null';
    throw invalid(`${prefix}: results[${stray}].device`, expected, results[stray]!.device, 'invalid-report');
  }
}

/** One run of checks on one host. A kind that extends {@link Report} can start from this one. */
export const reportKind: DocumentKind<Report> = {
  name: 'report',
  schema,
  recognises: (value) => 'results' in value || ('devices' in value && 'host' in value),
  validate,
  outline,
  table: reportTable,
  exitStatus,
  testSuites: reportSuites,
  formats: { text: reportText, html: reportHtml, prometheus: reportPrometheus, reason: reasonLine },
  compare: compareReports,
};

/** A report as a whole file in the given format. */
export function renderReport(
  report: Report,
  format: ReportFormat | 'prometheus' | 'reason' = 'text',
  options: TextOptions = {},
): string {
  return renderDocument(reportKind, report, format, options);
}
