import { formatCount, median } from '@gpu/core';
import { verdictLine, type Outline, type Section, type TestCase, type TestSuite } from '@gpu/report';
import {
  displayName,
  type Gate,
  type GateFailure,
  type KernelOccupancy,
  type OccupancyReport,
  percent,
} from '../document.js';
import { ASSUMED_BLOCK_SIZE } from '../entry.js';
import { shortName } from '../names/parts.js';

const MAX_NAMED_FILES = 3;

export function titleOf({ kernels }: OccupancyReport): string {
  const files = [...new Set(kernels.map(({ origin }) => origin?.file))].filter((file) => file !== undefined);
  if (files.length === 0) return 'Occupancy';
  const names = files.map((file) => file.replace(/.*[\\/]/, '')).join(', ');
  return `Occupancy of ${files.length > MAX_NAMED_FILES ? `${files.length} files` : names}`;
}

/** What the figures rest on, where nothing stated a kernel's launch. */
function assumptions(kernels: KernelOccupancy[]): string[] {
  let [bounds, usual, shared] = [0, 0, 0];
  for (const { assumed, blockSize, maxBlockSize } of kernels) {
    if (assumed.includes('dynamicShared')) shared++;
    if (!assumed.includes('blockSize')) continue;
    if (blockSize === maxBlockSize) bounds++;
    else usual++;
  }
  const parts = [
    bounds > 0 && `blocks as large as the launch bounds (${formatCount(bounds, 'kernel')})`,
    usual > 0 && `blocks of ${ASSUMED_BLOCK_SIZE} threads (${formatCount(usual, 'kernel')})`,
    shared > 0 &&
      `no dynamic shared memory (${formatCount(shared, 'kernel')}), which is often the real limiter`,
  ].filter(Boolean);
  if (parts.length === 0) return [];
  return [`Assumed (*): ${parts.join('; ')}. Give the true values with --launches FILE.`];
}

/** What a reader must know before trusting the list of kernels. */
export function caveats({ kernels, partlyRead }: OccupancyReport): string[] {
  const unread = partlyRead ? ['Part of the input could not be read, so kernels may be missing.'] : [];
  return [...unread, ...assumptions(kernels)];
}

function gateVerdict(
  { undecided, failures, baseline, minOccupancy }: Gate,
  known: number,
): Outline['verdict'] {
  const count = (kind: GateFailure['kind']): number =>
    failures.filter((failure) => failure.kind === kind).length;
  const parts = [
    baseline &&
      `of ${formatCount(baseline.compared, 'kernel')} compared, ${count('lost-occupancy')} lost occupancy, ` +
        `${count('began-to-spill')} began to spill and ${baseline.improved} gained ` +
        `(${baseline.added} new, ${baseline.removed} gone)`,
    minOccupancy !== undefined &&
      `${count('below-floor')} of ${formatCount(known, 'kernel')} below the floor of ${percent(minOccupancy)}`,
  ];
  const said = parts.filter(Boolean).join('; ');
  if (undecided && failures.length === 0) return verdictLine('error', undecided, { headline: 'UNDECIDED' });
  return verdictLine(failures.length > 0 ? 'fail' : 'pass', said);
}

export function verdictOf({ kernels, gate }: OccupancyReport): Outline['verdict'] {
  return gate && gateVerdict(gate, kernels.filter(({ occupancy }) => occupancy !== undefined).length);
}

/** One line on all the kernels. */
export function overallLine(kernels: KernelOccupancy[]): string {
  const known = kernels.map(({ occupancy }) => occupancy).filter((share) => share !== undefined);
  const some = (count: number, words: string): string | false => count > 0 && `${count} ${words}`;
  const archs = [...new Set(kernels.map(({ arch }) => arch || 'no named architecture'))];
  archs.sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const parts = [
    `${formatCount(kernels.length, 'kernel')} for ${archs.join(', ')}`,
    known.length > 1 && `median occupancy ${percent(median(known))}`,
    some(known.filter((share) => share === 0).length, 'cannot launch'),
    some(kernels.filter(({ spills }) => spills).length, 'with spills'),
    some(kernels.length - known.length, 'without an occupancy'),
  ];
  return `${parts.filter(Boolean).join('; ')}.`;
}

function failedCases({ gate, kernels }: OccupancyReport): TestCase[] {
  return (gate?.failures ?? []).map(({ kernel, message }) => {
    const failed = kernels[kernel]!;
    return { name: `${shortName(displayName(failed))} on ${failed.target}`, status: 'fail', message };
  });
}

/** The first `top` of the gate's failures, and an appendix with the others. */
export function failureSections(report: OccupancyReport, top: number): Section[] {
  const lines = failedCases(report).map(({ name, message }) => `${name}: ${message}`);
  const others = lines.splice(top);
  if (others.length > 0) lines.push(`And ${others.length} more, which the page, the JSON and the CSV list.`);
  return [
    { title: 'What fails the gate', lines },
    { title: 'The other failures', lines: others, appendix: true },
  ];
}

/** One test for the report as a whole, and one for each of the gate's failures. */
export function testSuites(report: OccupancyReport): TestSuite[] {
  const overall = [overallLine(report.kernels), ...caveats(report)].join(' ');
  const verdict = verdictOf(report);
  const whole: TestCase = verdict
    ? { name: 'gate', status: verdict.status, message: verdict.text, details: overall }
    : { name: 'kernels', status: 'pass', message: overall };
  return [{ name: 'occupancy', cases: [whole, ...failedCases(report)] }];
}
