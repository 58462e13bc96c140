import { formatDuration, formatNumber, formatSize, invalid } from '@gpu/core';
import {
  aboutRun,
  explanation,
  knownFacts,
  markEmulated,
  renderDocument,
  reportKind,
  verdictLine,
  type DocumentKind,
  type Fact,
  type Outline,
  type ReportFormat,
  type Section,
  type Table,
  type TextOptions,
} from '@gpu/report';
import schema from '../../schema/oversub-run.schema.json';
import type { Run } from '../run/run.js';
import { formatRate, percentOfCeiling } from '../run/throughput.js';
import { planFacts, planSections } from './plan.js';

function speedFacts({ plan, throughput }: Run): Fact[] {
  if (!throughput) return [];
  const { workingSet, overflow, ceiling } = throughput;
  const way = plan.workload.readOnly ? 'one way' : 'each way';
  const percent = percentOfCeiling(throughput);
  const share = percent === undefined ? '' : `, ${formatNumber(percent, 3)}% of the ceiling`;
  return knownFacts([
    [
      'working set',
      `${formatRate(workingSet)}, ${formatDuration(plan.totalBytes / workingSet.median / 1e6)} a pass`,
    ],
    ['overflow', overflow && `${formatRate(overflow)} ${way}${share}`],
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
        `all ${formatSize(verified.deviceBytes)} by the device and ${formatSize(verified.hostBytes)} by the host`,
    ],
    ['verification', verifyMs !== undefined && formatDuration(verifyMs)],
  ]);
}

/** The figures that the speeds were taken from, which a run that failed may have too. */
function timingsSection({ link, observed: { passMs } }: Run): Section {
  return {
    title: 'Timings',
    appendix: true,
    facts: link && [
      ['pinned copies, one way', formatRate(link.oneWay)],
      ['pinned copies, each way at once', formatRate(link.twoWay)],
    ],
    table: {
      columns: ['Pass', 'Time'],
      rows: passMs.map((ms, pass) => [pass + 1, { value: ms, text: formatDuration(ms) }]),
    },
  };
}

function outline(run: Run): Outline {
  const result = run.results[0]!;
  const { status, summary, evidence = [] } = result;
  const { emulated } = run.plan.survey.info;
  const wrongData = run.observed.damage.length > 0;
  const headline = status === 'pass' ? '' : status.toUpperCase();
  return {
    title: `Oversubscription on ${run.host.name}`,
    verdict: {
      ...verdictLine(status, wrongData ? `wrong data. ${summary}` : summary, { emulated, headline }),
      urgent: wrongData,
    },
    facts: planFacts(run.plan),
    sections: [
      { facts: explanation(result) },
      ...evidence,
      { title: markEmulated('Speed', emulated), facts: speedFacts(run) },
      { title: 'Memory', facts: memoryFacts(run) },
      ...planSections(run.plan),
      timingsSection(run),
      // Whoever reads that a node has failed needs to know which GPU and driver it was, in every format.
      { ...aboutRun(run, run.devices[0]), appendix: false },
    ],
  };
}

/** A report's row as far as its advice, and then the run's figures. */
function table(run: Run): Table {
  const { columns, rows } = reportKind.table(run);
  const kept = columns.indexOf('advice') + 1;
  const { plan, throughput, observed } = run;
  const figures = {
    strategy: plan.workload.strategy,
    'working set (bytes)': plan.totalBytes,
    ratio: plan.ratio,
    'working set (GB/s)': throughput?.workingSet.median,
    'spread (GB/s)': throughput?.workingSet.spread,
    'overflow (GB/s)': throughput?.overflow?.median,
    'ceiling (GB/s)': throughput?.ceiling?.median,
    'peak on the device (bytes)': observed.peak?.takenBytes,
  };
  return {
    columns: [...columns.slice(0, kept), ...Object.keys(figures)],
    rows: rows.map((row) => [
      ...row.slice(0, kept),
      ...Object.values(figures).map((figure) => figure ?? null),
    ]),
  };
}

/** One supervised run. It is a report too, so JUnit and comparisons treat it as they treat any other. */
export const runKind: DocumentKind<Run> = {
  ...reportKind,
  name: 'oversub-run',
  schema,
  recognises: (value) => 'results' in value && 'plan' in value && 'observed' in value,
  validate(run, prefix) {
    if (run.results.length !== 1) {
      throw invalid(`${prefix}: the number of results`, '1', run.results.length, 'invalid-report');
    }
    reportKind.validate?.(run, prefix);
  },
  prepare: undefined,
  outline,
  table,
  formats: {},
};

/** A run as a whole file in the given format. */
export function renderRun(run: Run, format: ReportFormat = 'text', options: TextOptions = {}): string {
  return renderDocument(runKind, run, format, options);
}
