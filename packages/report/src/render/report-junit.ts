import { deviceFacts, formatDevice, markEmulated, provenanceFacts } from '../identity.js';
import { measurementFacts } from '../measurement.js';
import type { Fact } from '../outline.js';
import type { Report, Result } from '../report.js';
import type { TestCase, TestSuite } from './junit.js';
import { explanation, resultGroups } from './report-parts.js';

function testCase(result: Result, emulated: boolean): TestCase {
  return {
    name: result.id,
    status: result.status,
    message: markEmulated(result.summary, emulated),
    details: [...explanation(result), ...measurementFacts(result)].map((fact) => fact.join(': ')).join('\n'),
    durationMs: result.durationMs,
  };
}

export function reportSuites(report: Report): TestSuite[] {
  const suites = resultGroups(report).map(({ label, device, results }): TestSuite => {
    const identity: Fact[] = device ? [['device', formatDevice(device)], ...deviceFacts(device)] : [];
    return {
      name: markEmulated(`${report.host.name}.${label}`, device?.emulated),
      hostname: report.host.name,
      timestamp: report.startedAt,
      properties: [...identity, ...provenanceFacts(report)],
      cases: results.map((result) => testCase(result, device?.emulated ?? false)),
    };
  });
  if (!report.interrupted) return suites;
  // What was never reached shows as skipped, which a CI system takes for a pass.
  const message = 'a deadline or a signal stopped the run';
  return [
    ...suites,
    { name: report.host.name, cases: [{ name: 'the run was finished', status: 'error', message }] },
  ];
}
