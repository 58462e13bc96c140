import { formatCount, requireNumber } from '@gpu/core';
import type { Limiter } from '../model/occupancy.js';
import {
  type Gate,
  type GateFailure,
  type KernelOccupancy,
  type OccupancyReport,
  percent,
  roundedPercent,
} from './document.js';
import { keptBy } from './names/patterns.js';
import { pairKernels } from './pairing.js';

/** Options of `applyGate`. */
export interface GateOptions {
  /** An earlier report: no kernel of it may lose occupancy or begin to spill. */
  baseline?: OccupancyReport;
  /** No kernel may be below this, from 0 to 1. */
  minOccupancy?: number;
  /** The filter that the report was made with, so that what it left out does not count as removed. */
  only?: readonly string[];
  /** Part of the input could not be read, so a kernel that seems removed may only be unread. By default, as the report says. */
  partlyRead?: boolean;
}

type KernelFailure = Omit<GateFailure, 'kernel'>;
type Cause = GateFailure['causes'][number];

/** Each resource, its name in a message, and the limiter that it feeds. */
const RESOURCES = [
  ['registers', 'registers', 'registers'],
  ['agprs', 'AGPRs', 'registers'],
  ['sgprs', 'SGPRs', 'sgprs'],
  ['staticShared', 'static shared bytes', 'shared'],
  ['dynamicShared', 'dynamic shared bytes', 'shared'],
  ['barriers', 'barriers', 'barriers'],
] as const satisfies [keyof KernelOccupancy, string, Limiter][];

/** What can cost occupancy whichever way it changes, and its default. */
const SETTINGS = [
  ['blockSize', 'the block size', 0],
  ['maxBlockSize', 'the launch bounds', 1024],
  ['waveSize', 'the wave size', 0],
  ['cuMode', 'CU mode', false],
  ['carveout', 'the carveout', -1],
] as const satisfies [keyof KernelOccupancy, string, number | boolean][];

function lostOccupancy(before: KernelOccupancy, after: KernelOccupancy): KernelFailure | undefined {
  if (!(after.occupancy! < before.occupancy!)) return undefined;
  const grown = RESOURCES.filter(([field]) => (after[field] ?? 0) > (before[field] ?? 0));
  const limiting = grown.filter(([, , limiter]) => after.limiters?.includes(limiter));
  // A build log states fewer settings than a binary, and that is no change.
  const counts = (field: (typeof SETTINGS)[number][0]): boolean =>
    field === 'maxBlockSize'
      ? after.limiters?.includes('launch-bounds') === true
      : field === 'carveout' || (before[field] !== undefined && after[field] !== undefined);
  const changed = SETTINGS.filter(
    ([field, , usual]) => counts(field) && (after[field] ?? usual) !== (before[field] ?? usual),
  );
  const causes: Cause[] = [];
  const said: string[] = [];
  const add = (
    field: (typeof grown | typeof changed)[number][0],
    words: string,
    usual: number | boolean,
  ): void => {
    const cause = { resource: field, before: before[field] ?? usual, after: after[field] ?? usual };
    causes.push(cause);
    said.push(`${words} from ${cause.before} to ${cause.after}`);
  };
  for (const [field, name] of limiting.length + changed.length > 0 ? limiting : grown)
    add(field, `${name} grew`, 0);
  for (const [field, name, usual] of changed) add(field, `${name} changed`, usual);
  const why = said.join(', and ') || `no resource grew, and the limit is ${after.limiters?.join(' and ')}`;
  const message = `occupancy fell from ${percent(before.occupancy!)} to ${percent(after.occupancy!)}: ${why}`;
  return { kind: 'lost-occupancy', message, causes };
}

function beganToSpill(before: KernelOccupancy, after: KernelOccupancy): KernelFailure | undefined {
  const [from, to] = [before.scratchBytes ?? 0, after.scratchBytes];
  // Where an input cannot tell spills from local arrays, scratch memory stands in for them.
  const spilled = before.spills ?? from > 0;
  if (spilled || !(after.spills ?? to > from)) return undefined;
  const what = after.spills ? 'began to spill registers' : 'began to spill registers, or to use local arrays';
  if (to <= from)
    return {
      kind: 'began-to-spill',
      message: what,
      causes: [{ resource: 'spills', before: false, after: true }],
    };
  return {
    kind: 'began-to-spill',
    message: `${what}: scratch bytes per thread grew from ${from} to ${to}`,
    causes: [{ resource: 'scratchBytes', before: from, after: to }],
  };
}

function belowFloor(kernel: KernelOccupancy, floor: number): KernelFailure | undefined {
  // A floor copied from the output, such as 66.7%, must not fail the kernel that it came from.
  if (!(roundedPercent(kernel.occupancy!) < roundedPercent(floor))) return undefined;
  const why = kernel.reason ?? `limited by ${kernel.limiters?.join(' and ')}`;
  const advice = kernel.next ? ` (${kernel.next.summary})` : '';
  const message = `occupancy is ${percent(kernel.occupancy!)}, below the floor of ${percent(floor)}: ${why}${advice}`;
  return { kind: 'below-floor', message, causes: [] };
}

function whyUndecided({ kernels }: OccupancyReport, gate: Gate, partlyRead = false): string | undefined {
  if (gate.baseline?.compared === 0) {
    return 'no kernel has the name and architecture of one in the baseline; check the files and --arch, or record a new baseline';
  }
  if (gate.minOccupancy !== undefined && kernels.every(({ occupancy }) => occupancy === undefined)) {
    return `no kernel has an occupancy to hold to the floor: ${kernels[0]?.note ?? 'there are none'}`;
  }
  if (!partlyRead || !gate.baseline?.removed) return undefined;
  return `part of the input could not be read, and may hold the ${formatCount(gate.baseline.removed, 'kernel')} of the baseline that it lacks`;
}

/**
 * The report with its `gate`. Kernels that are new, gone or of an unknown architecture never fail it, but a gate
 * that had nothing to judge does not pass.
 */
export function applyGate(report: OccupancyReport, options: GateOptions): OccupancyReport & { gate: Gate } {
  const { baseline, minOccupancy } = options;
  if (minOccupancy !== undefined) requireNumber('minOccupancy', minOccupancy, 0, 1);
  const earlier = baseline?.kernels.filter(keptBy(options.only)) ?? [];
  const pairs = pairKernels(earlier, baseline ? report.kernels : []);

  const failures = report.kernels.flatMap((after, kernel) => {
    const before = pairs.get(after);
    const findings = [
      before && lostOccupancy(before, after),
      before && beganToSpill(before, after),
      minOccupancy === undefined ? undefined : belowFloor(after, minOccupancy),
    ];
    return findings.flatMap((finding) => (finding ? [{ kernel, ...finding }] : []));
  });
  const gate: Gate = { passed: failures.length === 0, failures };
  if (minOccupancy !== undefined) gate.minOccupancy = minOccupancy;
  if (baseline) {
    gate.baseline = {
      compared: pairs.size,
      improved: [...pairs].filter(([after, before]) => after.occupancy! > before.occupancy!).length,
      added: report.kernels.length - pairs.size,
      removed: earlier.length - pairs.size,
    };
  }
  const undecided = whyUndecided(report, gate, options.partlyRead ?? report.partlyRead);
  return { ...report, gate: undecided ? { ...gate, passed: false, undecided } : gate };
}
