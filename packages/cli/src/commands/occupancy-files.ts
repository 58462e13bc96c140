import { fstatSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { architectureName, readKernels, type KernelInfo } from '@gpu/occupancy';
import {
  applyGate,
  assessKernels,
  parseBaseline,
  parseLaunches,
  type OccupancyReport,
} from '@gpu/occupancy/report';
import { formatCount, InputError, invalid } from '@gpu/report';
import { readText } from '@gpu/report/files';
import { note } from '../output.js';
import type { OccupancyFlags } from './occupancy.js';

/** Ten times the JSON of cuBLASLt's 42,000 kernels, and below the longest string that Node can hold. */
const MAX_BASELINE_BYTES = 480 * 1024 ** 2;

const onWarning = (message: string): void => note(`warning: ${message}`);

function plainArch(typed: string): string {
  const name = architectureName(typed);
  if (name) return name;
  throw invalid(
    '--arch',
    'an architecture such as sm_90, 9.0, H100, gfx942 or mi300x',
    typed,
    'unknown-architecture',
  );
}

function identity(path: string | undefined): string | undefined {
  try {
    const stats = statSync(path ?? '');
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    // Whoever reads or writes it says what is wrong with it.
    return undefined;
  }
}

/** A failed gate that replaced its own baseline would pass the next time. */
function refuseToOverwrite(output: string | undefined, inputs: (string | undefined)[]): void {
  const target = identity(output);
  if (target && inputs.some((input) => identity(input) === target)) {
    throw invalid('--output', 'a file that is not also an input', output);
  }
}

/** A socket, which is what ssh and Node give a child for its input, cannot be opened by path. */
async function standardInput(): Promise<string | Uint8Array> {
  return fstatSync(0).isSocket() ? buffer(process.stdin) : '/dev/stdin';
}

async function readAll(
  files: string[],
  archs: string[] | undefined,
): Promise<{ kernels: KernelInfo[]; partlyRead: boolean }> {
  const seen = new Set<string>();
  const arch = archs && ((name: string): boolean => (seen.add(name), archs.includes(name)));
  const logArch = archs?.length === 1 ? archs[0] : undefined;
  const found: KernelInfo[][] = [];
  let partlyRead = false;
  for (const file of new Set(files)) {
    const warnings: string[] = [];
    const input = file === '-' ? await standardInput() : file;
    const read = await readKernels(input, { arch, logArch, onWarning: (message) => warnings.push(message) });
    warnings.forEach((message) => onWarning(message));
    // Relocatable code brings the one warning that hides no kernel.
    partlyRead ||= warnings.length > Number(read.some(({ origin }) => origin.unlinked));
    found.push(read);
  }
  const kernels = found.flat();
  const missing = archs?.filter((name) => !kernels.some((kernel) => kernel.arch === name)) ?? [];
  if (missing.length === 0) return { kernels, partlyRead };
  const message = `no kernel is compiled for ${missing.join(' or ')}; the input has code for ${[...seen].join(', ') || 'no named architecture'}`;
  if (kernels.length === 0) throw new InputError('no-match', message);
  onWarning(message);
  return { kernels, partlyRead };
}

/** Reads the files, and gates them if the flags ask. A baseline lends its launches to a run that gives none. */
export async function assessFiles(
  files: string[],
  flags: OccupancyFlags,
  defaults: OccupancyReport['defaults'],
): Promise<OccupancyReport> {
  const { kernel: only, minOccupancy } = flags;
  const archs = flags.arch?.map(plainArch);
  refuseToOverwrite(flags.output, [...files, flags.launches, flags.baseline]);
  const baseline =
    flags.baseline === undefined
      ? undefined
      : parseBaseline(await readText(flags.baseline, { maxBytes: MAX_BASELINE_BYTES }), flags.baseline);
  const launches =
    flags.launches === undefined
      ? baseline?.launches
      : parseLaunches(await readText(flags.launches), flags.launches);

  const { kernels, partlyRead } = await readAll(files, archs);
  const options = { launches, defaults: { ...baseline?.defaults, ...defaults }, only, onWarning };
  const gated = baseline !== undefined || minOccupancy !== undefined;
  // Demangling a whole library takes longer than all else after reading it.
  const demangle = gated || !['text', 'markdown'].includes(flags.format);
  const report = await assessKernels(kernels, { ...options, demangle });
  if (report.kernels.length === 0) {
    const message = `--kernel ${only?.join(' or ')} matches none of ${formatCount(kernels.length, 'kernel')}`;
    throw new InputError('no-match', message);
  }
  if (!gated) return report;
  if (baseline && archs) baseline.kernels = baseline.kernels.filter(({ arch }) => archs.includes(arch));
  return applyGate(report, { baseline, minOccupancy, only, partlyRead });
}

// The copies of these that the build inlines for numbers have no demangler: see tsup.config.ts.
export { jsonPieces, renderOccupancy } from '@gpu/occupancy/report';
