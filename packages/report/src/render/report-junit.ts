import { deviceFacts, formatDevice, provenanceFacts } from '../identity.js';
import { formatMeasurement } from '../measurement.js';
import type { Fact } from '../outline.js';
import type { Report, Result } from '../report.js';
import type { TestCase, TestSuite } from './junit.js';
import { explanation, resultGroups } from './report-parts.js';

function testCase(result: Result, emulated: boolean): TestCase {
  const measured = Object.entries(result.measurements).map(([name, value]) => [
    name,
    formatMeasurement(value),
  ]);
  return {
    name: result.id,
    status: result.status,
    message: emulated ? `${result.summary} (emulated)` : result.summary,
    details: [...explanation(result), ...measured].map((fact) => fact.join(': ')).join('\n'),
    durationMs: result.durationMs,
  };
}

export function reportSuites(report: Report): TestSuite[] {
  return resultGroups(report).map(({ label, device, results }): TestSuite => {
    const identity: Fact[] = device ? [['device', formatDevice(device)], ...deviceFacts(device)] : [];
    return {
      name: `${report.host.name}.${label}${device?.emulated ? ' (emulated)' : ''}`,
      hostname: report.host.name,
      timestamp: report.startedAt,
      properties: [...identity, ...provenanceFacts(report)],
      cases: results.map((result) => testCase(result, device?.emulated ?? false)),
    };
  });
}
