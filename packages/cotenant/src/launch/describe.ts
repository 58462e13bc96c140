import { formatCount, formatDuration, formatNumber, formatRanges } from '@gpu/core';
import type { ContendedRun, Contention, Launches } from './contention.js';

const UNHELD: Record<Exclude<keyof Launches, 'total' | 'held'>, string> = {
  tooLarge: 'too large a cooperative grid for the free units',
  besideCapture: 'beside a stream capture',
  blocked: 'in need of an idle device',
  cutShort: 'running when the hold ended',
  outsidePartition: 'in a context outside it',
  otherDevice: 'on another device',
};

export const OWN_EMULATOR =
  'Each process has an emulated GPU of its own, so the program lost no unit. This tests the launcher only.';

/** Never rounded up to a whole that was not reached. */
export const percentRoundedDown = (share: number): string => `${Math.floor(share * 1000) / 10}%`;

function whatWasHeld({ method, units, requested, maxOccupancy = 1 }: Contention, total?: number): string {
  if (method === 'binary') return `${formatCount(requested, 'unit')}, on the word of another holder,`;
  const shared = maxOccupancy > 1 ? `1/${maxOccupancy} of the shared memory for each block on ` : '';
  return `${shared}${units.length} of ${total} units (ids ${formatRanges(units)})`;
}

function launchLine(launches: Launches, method: Contention['method']): string {
  const others = Object.entries(UNHELD).flatMap(([reason, words]) => {
    const count = launches[reason as keyof Launches] ?? 0;
    return count > 0 ? `; ${count} ${words}` : [];
  });
  return `${launches.held} of ${launches.total} launches ran ${method === 'partition' ? 'in the partition' : 'beside the hold'}${others.join('')}`;
}

/** What was held during a run, and what is known to have run beside it. */
export function evidenceLines({ contention, device, wallMs }: ContendedRun): string[] {
  const { heldMs, heldShare, launches, keepsOutKernelsWithoutShared: keepsOut, bytesPerSecond } = contention;
  if (contention.method === 'none') return ['no unit was held'];
  const units = whatWasHeld(contention, device?.units);
  const partitioned = contention.method === 'partition';
  const taken = partitioned
    ? `a partition left out ${units}, and a test kernel in it ran on all the others`
    : `held ${units} for ${percentRoundedDown(heldShare)} of the run's ${formatDuration(wallMs)}`;
  const facts = [
    heldMs > 0 ? taken : 'no unit was held',
    launches && launches.total > 0 && launchLine(launches, contention.method),
    keepsOut !== undefined &&
      `kernels with no shared memory ${keepsOut ? 'were kept out too' : 'were not kept out: they can run on held units'}`,
    bytesPerSecond !== undefined &&
      `the memory load moved ${formatNumber(bytesPerSecond / 1e9)} GB/s${device?.emulated ? ' in emulated time' : ''}`,
    contention.moved && 'the driver moved the hold to other units during the run',
    device?.modeNames?.length && `the device's modes: ${device.modeNames.join(', ')}`,
    device?.emulated && (partitioned ? 'emulated' : `emulated. ${OWN_EMULATOR}`),
  ];
  return facts.flatMap((fact) => fact || []);
}

/** Whether the hold failed or ended early, which is an error and not only a reason for doubt. */
export function holdFailed({ verdict }: Contention): boolean {
  return verdict === 'failed' || verdict === 'ended-early';
}

/** Why a run is no contended measurement, if it is none: a sentence that says so, and then any further lines. */
export function problemLines({ problem }: Contention): string[] {
  if (problem === undefined) return [];
  const [cause, ...details] = problem.split('\n');
  return [`${cause} This is not a contended measurement.`, ...details];
}

/** A run's evidence as lines of text. One that was not contended ends with a line that says so. */
export function describeRun(run: ContendedRun): string[] {
  const { contention } = run;
  const lines = [
    ...evidenceLines(run).map((line) => `cotenant: ${line}`),
    ...(contention.warnings ?? []).map((warning) => `WARNING: ${warning}`),
  ];
  const [problem, ...details] = problemLines(contention);
  return problem
    ? [...lines, `${holdFailed(contention) ? 'ERROR' : 'WARNING'}: ${problem}`, ...details]
    : lines;
}
