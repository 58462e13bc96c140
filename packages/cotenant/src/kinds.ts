/** The documents that this package writes. It imports no device code, so `gpu report` needs no GPU for them. */
import { formatDuration, formatSize, formatRanges } from '@gpu/core';
import { aboutRun, formatDevice, type Cell, type DocumentKind, type Outline } from '@gpu/report';
import schema from '../schema/cotenant-run.schema.json';
import { formatPlacement } from './hold/placement.js';
import type { ContendedRun } from './launch/contention.js';
import { evidenceLines, holdFailed, percentRoundedDown, problemLines } from './launch/describe.js';

function exitStatus({ status, timedOut, interrupted, contention }: ContendedRun): number {
  if (interrupted) return 130;
  return timedOut || holdFailed(contention) ? 1 : status;
}

function verdictOf(run: ContendedRun): Outline['verdict'] {
  const { verdict, problem, warnings = [] } = run.contention;
  const ending = run.interrupted
    ? 'The run was interrupted.'
    : run.timedOut
      ? 'The command was ended at its timeout.'
      : run.status !== 0 && `The command ended with status ${run.status}.`;
  const held =
    problemLines(run.contention)[0] ??
    `The command ran ${verdict === 'baseline' ? 'with no unit held' : 'under contention'}.`;
  const doubted = problem !== undefined || warnings.length > 0;
  return {
    status: exitStatus(run) !== 0 ? 'error' : doubted ? 'warn' : 'pass',
    text: ending ? `${ending} ${held}` : held,
  };
}

const QUANTITY_FORMATS = { ms: formatDuration, bytes: formatSize, 'of 1': percentRoundedDown };

type Field = [
  label: string,
  value: string | number | boolean | undefined,
  unit?: keyof typeof QUANTITY_FORMATS,
];

/** Every run has the same fields, so that a script finds the same columns in each file. */
function fieldsOf(run: ContendedRun): Field[] {
  const { contention: seen, wallMs } = run;
  const { launches, sharedBytes } = seen;
  return [
    ['command', run.command.join(' ')],
    ['device', run.device ? formatDevice(run.device) : undefined],
    ['status', run.status],
    ['timed out', run.timedOut],
    ['interrupted', run.interrupted],
    ['wall time', wallMs, 'ms'],
    ['verdict', seen.verdict],
    ['contended', run.contended],
    ['method', seen.method],
    ['units asked for', seen.requested],
    ['ids held', formatRanges(seen.units) || undefined],
    ['placement', seen.placement && formatPlacement(seen.placement)],
    ['lost placement', seen.lostPlacement && formatPlacement(seen.lostPlacement)],
    ['load', seen.load],
    ['max occupancy', seen.maxOccupancy],
    ['shared memory of a block', sharedBytes, 'bytes'],
    ['time held', seen.heldMs, 'ms'],
    ['share of the run held', seen.heldShare, 'of 1'],
    ['GPU time, at most', seen.gpuMs, 'ms'],
    ['keeps out kernels with no shared memory', seen.keepsOutKernelsWithoutShared],
    ['bytes a second of the memory load', seen.bytesPerSecond],
    ['moved', seen.moved],
    ['overlapped', seen.overlapped],
    ['launches', launches?.total],
    ['launches held', launches?.held],
    ['launches on another device', launches?.otherDevice],
    ['launches too large', launches?.tooLarge],
    ['launches beside a capture', launches?.besideCapture],
    ['launches blocked', launches?.blocked],
    ['launches cut short', launches?.cutShort],
  ];
}

/** One run of a program under a hold. */
export const runKind: DocumentKind<ContendedRun> = {
  name: 'cotenant-run',
  schema,
  recognises: (value) => 'contention' in value,
  exitStatus,
  outline(run) {
    const { problem, warnings } = run.contention;
    const known = fieldsOf(run).filter(([, value]) => value !== undefined);
    return {
      title: 'A run with compute units taken away',
      verdict: verdictOf(run),
      facts: known.map(([label, value, unit]) => [
        label,
        unit ? QUANTITY_FORMATS[unit](Number(value)) : String(value),
      ]),
      sections: [
        { title: 'Evidence', lines: evidenceLines(run) },
        { title: 'Problem', lines: problem?.split('\n') },
        { title: 'Warnings', lines: warnings && [...warnings] },
        { ...aboutRun(run, run.device), appendix: false },
      ],
    };
  },
  table(run) {
    const { problem, warnings } = run.contention;
    const fields: Field[] = [...fieldsOf(run), ['problem', problem], ['warnings', warnings?.join(' ')]];
    return {
      columns: fields.map(([label, , unit]) => (unit ? `${label} (${unit})` : label)),
      rows: [fields.map(([, value]): Cell => value ?? null)],
    };
  },
};

/** The kinds of document that this package writes, beside sweeps. */
export const kinds: readonly DocumentKind[] = [runKind];
