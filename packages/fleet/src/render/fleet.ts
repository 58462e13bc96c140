import { formatCount, groupBy } from '@gpu/core';
import {
  markEmulated,
  renderDocument,
  type DocumentKind,
  type ReportFormat,
  type Table,
  type TestCase,
  type TestSuite,
  type TextOptions,
} from '@gpu/report';
import schema from '../../schema/fleet.schema.json';
import { fleetExitStatus, type Finding, type Fleet } from '../fleet.js';
import { fleetOutline } from './outline.js';
import { fleetPage } from './page.js';

function testSuites(fleet: Fleet): TestSuite[] {
  const byNode = groupBy(fleet.findings, ({ node }) => node);
  const cases = fleet.nodes.map(({ name, status, devices, emulated }): TestCase => {
    const [first, ...rest] = (byNode.get(name) ?? []).map(({ device, check, message }) =>
      [device !== null && `GPU ${device}`, check, message].filter(Boolean).join(': '),
    );
    const message = markEmulated(first ?? formatCount(devices, 'GPU'), emulated);
    return { name, status: status === 'skip' ? 'error' : status, message, details: rest.join('\n') };
  });
  return [{ name: 'fleet', cases }];
}

/** A row for each finding, and one for each node that has none. */
function table(fleet: Fleet): Table {
  const byNode = groupBy(fleet.findings, ({ node }) => node);
  const fields = ['device', 'status', 'kind', 'check', 'message', 'subject', 'advice'] as const;
  const rows = fleet.nodes.flatMap(({ name, status, emulated }) => {
    const findings: Partial<Finding>[] = byNode.get(name) ?? [{ status }];
    return findings.map((finding) => [name, emulated, ...fields.map((field) => finding[field] ?? null)]);
  });
  return { columns: ['node', 'emulated', ...fields], rows };
}

/** Many reports merged into one. */
export const fleetKind: DocumentKind<Fleet> = {
  name: 'fleet',
  schema,
  outline: fleetOutline,
  table,
  exitStatus: fleetExitStatus,
  testSuites,
  formats: { html: fleetPage },
};

/** A fleet report as a whole file in the given format. */
export function renderFleet(fleet: Fleet, format: ReportFormat = 'text', options: TextOptions = {}): string {
  return renderDocument(fleetKind, fleet, format, options);
}
