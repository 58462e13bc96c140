import {
  explanation,
  formatDuration,
  formatNumber,
  formatSize,
  knownFacts,
  renderOutline,
  renderReport,
  type Fact,
  type ReportFormat,
  type TextOptions,
} from '@gpu/report';
import type { Run } from '../run/run.js';
import { formatRate } from '../run/throughput.js';
import { planFacts, planSections } from './plan.js';

function speedFacts({ plan, throughput }: Run): Fact[] {
  if (!throughput) return [];
  const { workingSet, overflow, ceiling } = throughput;
  const way = plan.workload.readOnly ? 'one way' : 'each way';
  const share =
    overflow && ceiling && `, ${formatNumber((100 * overflow.median) / ceiling.median, 3)}% of the ceiling`;
  return knownFacts([
    [
      'working set',
      `${formatRate(workingSet)}, ${formatDuration(plan.totalBytes / workingSet.median / 1e6)} a pass`,
    ],
    ['overflow', overflow && `${formatRate(overflow)} ${way}${share ?? ''}`],
    ["the link's ceiling", ceiling && `${formatRate(ceiling)} ${way}`],
  ]);
}

function memoryFacts({ observed: { peak, verified, allocateMs, verifyMs } }: Run): Fact[] {
  return knownFacts([
    ['allocation', allocateMs !== undefined && formatDuration(allocateMs)],
    [
      'peak on the device',
      peak && `${formatSize(peak.takenBytes)} of the ${formatSize(peak.freeBeforeBytes)} that was free`,
    ],
    ['peak on the host', peak && `${formatSize(peak.hostBytes)} more than at the start`],
    [
      'verified',
      verified &&
        `all ${formatSize(verified.deviceBytes)} by the device and ${formatSize(verified.hostBytes)} by the host, in ${formatDuration(verifyMs!)}`,
    ],
  ]);
}

/** A run for people, or in any other format as the report that it is. */
export function renderRun(run: Run, format: ReportFormat = 'text', options: TextOptions = {}): string {
  if (format !== 'text' && format !== 'markdown' && format !== 'html') return renderReport(run, format);
  const result = run.results[0]!;
  const { status, summary, evidence = [] } = result;
  const { emulated } = run.plan.survey.info;
  const outline = {
    title: `Oversubscription on ${run.host.name}`,
    verdict: {
      status,
      text: `${summary}${emulated ? ' (emulated: this says nothing about a real GPU)' : ''}`,
    },
    facts: planFacts(run.plan),
    sections: [
      { facts: explanation(result) },
      ...evidence,
      { title: emulated ? 'Speed (emulated)' : 'Speed', facts: speedFacts(run) },
      { title: 'Memory', facts: memoryFacts(run) },
      ...planSections(run.plan),
    ],
  };
  return renderOutline(outline, format, options);
}
