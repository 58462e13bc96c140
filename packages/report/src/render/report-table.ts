import { describeMeasurement } from '../measurement.js';
import type { Report, Result } from '../report.js';
import type { CellValue, Table } from '../table.js';
import { actionOf } from '../verdict.js';
import { resultGroups } from './report-parts.js';

const FIELDS = ['status', 'summary', 'expected', 'seen', 'advice'] as const;

/** By column. A title starts with the check's id and a dot, so it is never that of one of the fixed columns. */
function measuredCells({ id, measurements }: Result): Map<string, CellValue> {
  const cells = new Map<string, CellValue>();
  for (const [name, measurement] of Object.entries(measurements)) {
    const { value, spread, unit } = describeMeasurement(measurement);
    const inUnit = unit ? ` (${unit})` : '';
    cells.set(`${id}.${name}${inUnit}`, value);
    if (typeof spread === 'number') cells.set(`${id}.${name} spread${inUnit}`, spread);
  }
  return cells;
}

/** A row for each result. The fixed columns come first, and then one for each measurement. */
export function reportTable(report: Report): Table {
  const entries = resultGroups(report).flatMap(({ device, results }) =>
    results.map((result) => ({ device, result, measured: measuredCells(result) })),
  );
  const titles = [...new Set(entries.flatMap(({ measured }) => [...measured.keys()]))];
  return {
    columns: ['host', 'device', 'name', 'emulated', 'check', ...FIELDS, 'action', ...titles],
    rows: entries.map(({ device, result, measured }) => [
      report.host.name,
      result.device,
      device?.name ?? null,
      device?.emulated ?? null,
      result.id,
      ...FIELDS.map((field) => result[field] ?? null),
      actionOf(result),
      ...titles.map((title) => measured.get(title) ?? null),
    ]),
  };
}
