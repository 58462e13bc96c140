import type { Report } from '../report.js';
import { resultGroups } from './report-parts.js';
import { renderTable } from './table.js';

export function reportCsv(report: Report): string {
  const rows = resultGroups(report).flatMap(({ device, results }) =>
    results.map((result) => [
      report.host.name,
      result.device,
      device?.name ?? null,
      device?.emulated ?? null,
      result.id,
      result.status,
      result.summary,
      result.expected ?? null,
      result.seen ?? null,
      result.advice ?? null,
    ]),
  );
  const columns = [
    'host',
    'device',
    'name',
    'emulated',
    'check',
    'status',
    'summary',
    'expected',
    'seen',
    'advice',
  ];
  return renderTable({ columns, rows }, 'csv');
}
