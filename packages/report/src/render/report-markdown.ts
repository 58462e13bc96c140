import { deviceFacts, provenanceFacts } from '../identity.js';
import type { Section } from '../outline.js';
import type { Report } from '../report.js';
import { outlineMarkdown } from './outline-markdown.js';
import { explanation, reportTitle, reportVerdict, resultGroups, type ResultGroup } from './report-parts.js';

function groupSection({ title, device, results }: ResultGroup): Section {
  const suffix = device?.emulated ? ' (emulated)' : '';
  return {
    title,
    facts: device && deviceFacts(device),
    table: {
      columns: ['status', 'check', 'summary'],
      rows: results.map(({ status, id, summary }) => [status + suffix, id, summary]),
    },
  };
}

function problemSections({ label, results }: ResultGroup): Section[] {
  return results
    .filter((result) => result.status !== 'pass')
    .map((result) => ({ title: `${label}, ${result.id}: ${result.status}`, facts: explanation(result) }));
}

export function reportMarkdown(report: Report): string {
  const groups = resultGroups(report);
  return outlineMarkdown({
    title: reportTitle(report),
    verdict: reportVerdict(report),
    facts: provenanceFacts(report),
    sections: [...groups.map(groupSection), ...groups.flatMap(problemSections)],
  });
}
