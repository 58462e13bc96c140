import {
  formatCount,
  renderJson,
  renderJunit,
  renderOutline,
  renderTable,
  REPORT_FORMATS,
  requireOneOf,
  type ReportFormat,
  type TestCase,
  type TextOptions,
} from '@gpu/report';
import type { Finding, Fleet } from '../fleet.js';
import { entryOf } from '../entry-of.js';
import { fleetOutline } from './outline.js';
import { fleetPage } from './page.js';

function findingsByNode({ findings }: Fleet): Map<string, Finding[]> {
  const byNode = new Map<string, Finding[]>();
  for (const finding of findings) entryOf(byNode, finding.node, () => []).push(finding);
  return byNode;
}

function fleetJunit(fleet: Fleet): string {
  const byNode = findingsByNode(fleet);
  const cases = fleet.nodes.map(({ name, status, devices, emulated }): TestCase => {
    const [first, ...rest] = (byNode.get(name) ?? []).map(({ device, check, message }) =>
      [device !== null && `GPU ${device}`, check, message].filter(Boolean).join(': '),
    );
    const message = `${first ?? formatCount(devices, 'GPU')}${emulated ? ' (emulated)' : ''}`;
    return { name, status: status === 'skip' ? 'error' : status, message, details: rest.join('\n') };
  });
  return renderJunit('GPU fleet', [{ name: 'fleet', cases }]);
}

/** A row for each finding, and one for each node that has none. */
function fleetCsv(fleet: Fleet): string {
  const byNode = findingsByNode(fleet);
  const fields = ['device', 'status', 'kind', 'check', 'message'] as const;
  const rows = fleet.nodes.flatMap(({ name, status, emulated }) => {
    const findings: Partial<Finding>[] = byNode.get(name) ?? [{ status }];
    return findings.map((finding) => [name, emulated, ...fields.map((field) => finding[field] ?? null)]);
  });
  return renderTable({ columns: ['node', 'emulated', ...fields], rows }, 'csv');
}

/** A fleet report as a whole file in the given format. */
export function renderFleet(fleet: Fleet, format: ReportFormat = 'text', options: TextOptions = {}): string {
  requireOneOf('format', format, REPORT_FORMATS);
  if (format === 'json') return renderJson(fleet);
  if (format === 'junit') return fleetJunit(fleet);
  if (format === 'csv') return fleetCsv(fleet);
  return format === 'html' ? fleetPage(fleet) : renderOutline(fleetOutline(fleet), format, options);
}
