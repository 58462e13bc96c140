import { formatCount, formatDuration, formatList, formatPercent, groupBy } from '@gpu/core';
import {
  aboutRun,
  exitStatus,
  formatDevice,
  sizeCell,
  tableOf,
  verdictLine,
  type Cell,
  type Columns,
  type DocumentKind,
  type Outline,
  type RenderContext,
  type Status,
  type Table,
} from '@gpu/report';
import schema from '../schema/tuning.schema.json';
import { compareTunings } from './compare.js';
import { VERDICTS, type Tuning, type Variant, type VariantStatus } from './tuning.js';

const DEFAULT_TOP = 20;

const IN_WORDS: Record<VariantStatus, string> = {
  ok: 'right',
  wrong: 'wrong',
  faulted: 'faulted',
  hung: 'hung',
  'compile-failed': 'did not compile',
  'cannot-launch': 'cannot launch',
  'not-run': 'not run',
};

function statusOf({ variants, interrupted }: Tuning): Status {
  if (interrupted) return 'inconclusive';
  if (!variants.some(({ fastest }) => fastest)) return 'fail';
  return variants.some(({ status }) => VERDICTS[status] === 'fail') ? 'warn' : 'pass';
}

function conclusion({ variants, interrupted }: Tuning): string {
  const fastest = variants.filter((variant) => variant.fastest && variant.time);
  if (fastest.length === 0)
    return `no variant gave the right result${interrupted ? ' before the interruption' : ''}`;
  const names = formatList(
    fastest.map(({ name }) => name),
    3,
    '; ',
  );
  const time = formatDuration(fastest[0]!.time!.medianMs);
  const alone = variants.filter(({ status }) => status === 'ok').length === 1;
  const text =
    fastest.length > 1
      ? `${fastest.length} variants tie within the noise, from ${time}: ${names}`
      : `${names} is the ${alone ? 'only right variant' : 'fastest'}, at ${time}`;
  const broken = variants.filter(({ status }) => VERDICTS[status] === 'fail').length;
  return `${interrupted ? 'of those tried, ' : ''}${text}${broken ? `. ${formatCount(broken, 'variant')} failed` : ''}`;
}

/** Puts a column for each define before the others. */
function variantTable(variants: readonly Variant[], columns: Columns<Variant>): Table {
  const macros = Object.keys(variants[0]?.defines ?? {});
  const table = tableOf(variants, columns);
  return {
    columns: [...macros, ...table.columns],
    rows: table.rows.map((row, at) => [
      ...macros.map((macro) => variants[at]!.defines[macro] ?? null),
      ...row,
    ]),
  };
}

function ranking(timed: readonly Variant[]): Table {
  const duration = (ms: number): Cell => ({ value: ms, text: formatDuration(ms) });
  return variantTable(timed, {
    block: ({ block }) => block.join('×'),
    time: ({ time }) => duration(time!.medianMs),
    '±': ({ time }) => duration(time!.spreadMs),
    'over best': ({ time }) => {
      const ratio = time!.medianMs / timed[0]!.time!.medianMs;
      return { value: ratio, text: ratio.toFixed(2) };
    },
    occupancy: ({ resources }) =>
      resources && { value: resources.occupancy, text: formatPercent(resources.occupancy) },
    'limited by': ({ resources }) => resources?.limiters.join(', '),
    registers: ({ resources }) => resources?.registers,
    shared: ({ resources }) => sizeCell(resources?.sharedBytes),
    note: ({ fastest, time, resources }) =>
      [fastest && 'fastest', !time!.quiet && 'noisy', resources?.scratchBytes && 'uses scratch']
        .filter(Boolean)
        .join(', '),
  });
}

function outline(tuning: Tuning, { top = DEFAULT_TOP }: RenderContext): Outline {
  const { device, variants, warnings, interrupted } = tuning;
  const timed = variants.filter(({ time }) => time);
  const counts = [...groupBy(variants, ({ status }) => status)].map(
    ([status, { length }]) => `${length} ${IN_WORDS[status]}`,
  );
  // Those that failed come first, since they point to a mistake in the kernel.
  const leftOut = (['fail', 'skip'] as const).flatMap((verdict) =>
    variants.filter(({ status }) => VERDICTS[status] === verdict),
  );
  const cut = ({ length }: Variant[]): string[] =>
    length > top ? [`These are the first ${top} of ${length}. CSV and JSON have all.`] : [];
  return {
    title: `Tuning of ${tuning.kernel}`,
    verdict: verdictLine(statusOf(tuning), conclusion(tuning), { emulated: device.emulated }),
    facts: [
      ['device', formatDevice(device)],
      ['arguments', tuning.arguments.join(', ')],
      ['caches', tuning.flushCache ? 'flushed before each run' : 'warm'],
      ['variants', counts.join(', ')],
    ],
    sections: [
      {
        lines: [
          ...(interrupted ? ['Interrupted: these are the variants tried until then.'] : []),
          ...warnings,
        ],
      },
      { lines: cut(timed), table: ranking(timed.slice(0, top)) },
      {
        title: 'Left out',
        lines: cut(leftOut),
        table: tableOf(leftOut.slice(0, top), {
          variant: ({ name }) => name,
          status: ({ status }) => ({ value: status, status: VERDICTS[status] }),
          reason: ({ reason }) => reason,
        }),
      },
      aboutRun(tuning, device),
    ],
  };
}

function table({ variants }: Tuning): Table {
  return variantTable(variants, {
    grid: ({ grid }) => grid.join('x'),
    block: ({ block }) => block.join('x'),
    status: ({ status }) => status,
    fastest: ({ fastest }) => fastest,
    medianMs: ({ time }) => time?.medianMs,
    spreadMs: ({ time }) => time?.spreadMs,
    runs: ({ time }) => time?.runs,
    quiet: ({ time }) => time?.quiet,
    occupancy: ({ resources }) => resources?.occupancy,
    blocksPerUnit: ({ resources }) => resources?.blocksPerUnit,
    limiters: ({ resources }) => resources?.limiters.join(' '),
    registers: ({ resources }) => resources?.registers,
    sharedBytes: ({ resources }) => resources?.sharedBytes,
    scratchBytes: ({ resources }) => resources?.scratchBytes,
    reason: ({ reason }) => reason,
  });
}

/** What `tune` returns. Its exit status is 1 if no variant is right, 4 if it was interrupted, and otherwise 0. */
export const tuningKind: DocumentKind<Tuning> = {
  name: 'tuning',
  schema,
  outline,
  table,
  exitStatus: (tuning) => exitStatus({ results: [{ status: statusOf(tuning) }] }),
  compare: compareTunings,
};
