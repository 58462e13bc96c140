import { formatCount, InputError, invalid, requireList } from '@gpu/core';
import { readText } from '@gpu/core/files';
import { architectureName } from '../model/architecture-names.js';
import type { KernelInfo, ReadOptions } from '../readers/kernel-info.js';
import { readInput } from '../readers/read-kernels.js';
import { assessKernels, type AssessOptions } from './assess.js';
import { MAX_REPORT_BYTES, type OccupancyReport } from './document.js';
import { applyGate, type GateOptions } from './gate.js';
import { type LaunchRule, readLaunch } from './launches.js';

/** Options of `assessFiles`. Its `onWarning` is also told of each image or file that could not be read. */
export interface AssessFilesOptions
  extends Omit<AssessOptions, 'launches'>, Pick<GateOptions, 'minOccupancy'>, Pick<ReadOptions, 'onFile'> {
  /** Only these architectures, named as people type them. A single one also names that of an AMD build log. */
  arch?: readonly string[];
  /** The rules, or the path of a launches file. By default, the rules of the baseline. */
  launches?: LaunchRule[] | string;
  /** An earlier report, or its path. No kernel of it may lose occupancy or begin to spill. */
  baseline?: OccupancyReport | string;
}

function plainArch(typed: string): string {
  const name = architectureName(typed);
  if (name) return name;
  throw invalid(
    'arch',
    'an architecture such as sm_90, 9.0, H100, gfx942 or mi300x',
    typed,
    'unknown-architecture',
  );
}

// These two load the validator only when there is a file to check, since loading it would slow every scan.

async function baselineOf({ baseline }: AssessFilesOptions): Promise<OccupancyReport | undefined> {
  if (typeof baseline !== 'string') return baseline;
  const { parseBaseline } = await import('./baseline.js');
  return parseBaseline(await readText(baseline, { maxBytes: MAX_REPORT_BYTES }), baseline);
}

async function launchesOf({ launches }: AssessFilesOptions): Promise<LaunchRule[] | undefined> {
  if (typeof launches !== 'string') return launches;
  const { parseLaunches } = await import('./launches-file.js');
  return parseLaunches(await readText(launches), launches);
}

async function readAll(
  paths: readonly string[],
  archs: string[] | undefined,
  { onWarning, onFile }: AssessFilesOptions,
): Promise<{ kernels: KernelInfo[]; partlyRead: boolean }> {
  const seen = new Set<string>();
  const arch = archs && ((name: string): boolean => (seen.add(name), archs.includes(name)));
  const options = { arch, logArch: archs?.length === 1 ? archs[0] : undefined, onWarning, onFile };
  const inputs = [];
  for (const path of new Set(paths))
    inputs.push(await readInput(path === '-' ? '/dev/stdin' : path, options));

  const kernels = inputs.flatMap((input) => input.kernels);
  const missing = archs?.filter((name) => !kernels.some((kernel) => kernel.arch === name)) ?? [];
  if (missing.length > 0) {
    const message = `no kernel is compiled for ${missing.join(' or ')}; the input has code for ${[...seen].join(', ') || 'no named architecture'}`;
    if (kernels.length === 0) throw new InputError('no-match', message);
    onWarning?.(message);
  }
  return { kernels, partlyRead: inputs.some(({ problems }) => problems.length > 0) };
}

/**
 * Does what `gpu occupancy FILE…` does: it reads binaries, build logs and folders, and reports on their kernels.
 * The path `-` is standard input. With a `baseline` or `minOccupancy`, the report has a `gate`.
 * @throws InputError `no-match` if `arch` or `only` leaves no kernel, and whatever `readKernels` throws.
 */
export async function assessFiles(
  paths: readonly string[],
  options: AssessFilesOptions = {},
): Promise<OccupancyReport> {
  requireList('paths', paths);
  const { only, minOccupancy, onWarning } = options;
  const archs = options.arch?.map(plainArch);
  const baseline = await baselineOf(options);
  const launches = (await launchesOf(options)) ?? baseline?.launches;
  const defaults = { ...baseline?.defaults, ...readLaunch(options.defaults ?? {}) };
  const gated = baseline !== undefined || minOccupancy !== undefined;

  const { kernels, partlyRead } = await readAll(paths, archs, options);
  // The gate pairs kernels by their C++ names, so it always needs them.
  const report = await assessKernels(kernels, {
    launches,
    defaults,
    only,
    onWarning,
    demangle: gated || options.demangle,
  });
  if (report.kernels.length === 0) {
    throw new InputError(
      'no-match',
      `the pattern ${only?.join(' or ')} matches none of ${formatCount(kernels.length, 'kernel')}`,
    );
  }
  if (partlyRead) report.partlyRead = true;
  if (!gated) return report;
  // The baseline's kernels for other architectures were not looked for, so they must not count as removed.
  const compared = baseline && {
    ...baseline,
    kernels: baseline.kernels.filter(({ arch }) => archs?.includes(arch) ?? true),
  };
  return applyGate(report, { baseline: compared, minOccupancy, only });
}
