/** Runs 1.1 × the device's memory, staged and zero-copy, beside plain two-way pinned copies. Give another ratio as an argument. */
import { runOversub } from '@gpu/hmm-oversub';
import { formatDuration, formatNumber, formatSize } from '@gpu/core';
import { formatMeasurement, renderTable, type Cell } from '@gpu/report';

const ratio = Number(process.argv[2] ?? 1.1);
const TARGET_SHARE = 0.95;

const rows: Cell[][] = [];
let missed = false;
for (const strategy of ['staged', 'zero-copy'] as const) {
  const { plan, results, throughput, observed } = await runOversub({ strategy, ratio, passes: 9 });
  const { info } = plan.survey;
  if (info.emulated) throw new Error('The emulator has no speed to measure.');
  const { status, summary, measurements } = results[0]!;
  console.log(`${info.name}, ${strategy}: ${summary}`);
  const { overflow, ceiling } = throughput ?? {};
  if (status !== 'pass' || !overflow || !ceiling || plan.totalBytes <= info.memoryBytes) {
    missed = true;
    continue;
  }
  const share = overflow.median / ceiling.median;
  missed ||= strategy === 'staged' && share < TARGET_SHARE;
  rows.push([
    strategy,
    formatSize(plan.totalBytes),
    formatSize(plan.pinnedBytes),
    ...['throughput', 'overflowThroughput', 'linkCeiling'].map((name) =>
      formatMeasurement(measurements[name]!),
    ),
    `${formatNumber(100 * share, 3)}%`,
    strategy === 'staged' ? `${100 * TARGET_SHARE}%` : null,
    formatDuration(observed.verifyMs!),
  ]);
}
const columns = [
  '',
  'working set',
  'overflow',
  'throughput',
  'overflow, each way',
  'pinned copies, each way',
];
console.log(`\n${renderTable({ columns: [...columns, 'share', 'target', 'verified in'], rows })}`);
if (missed) process.exitCode = 1;
