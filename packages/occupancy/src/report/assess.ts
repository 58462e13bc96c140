import { formatCount, terminalSafe } from '@gpu/report';
import { resolveArchitecture } from '../model/architecture-names.js';
import { occupancy } from '../model/occupancy.js';
import type { KernelInfo } from '../readers/kernel-info.js';
import { displayName, type KernelOccupancy, type OccupancyReport } from './document.js';
import { ASSUMED_BLOCK_SIZE, entryOf } from './entry.js';
import { checkLaunch, checkRules, LaunchMatcher, type LaunchRule } from './launches.js';
import { demangleAll } from './names/demangle.js';
import { shortName } from './names/parts.js';
import { matchesAnywhere } from './names/patterns.js';
import { planOf, type PlanQuery } from './plan.js';

/** Options of `assessKernels`. */
export interface AssessOptions {
  /** How kernels are really launched. These win over what a binary states. */
  launches?: LaunchRule[];
  /** For the kernels whose launch neither a rule nor the binary gives. */
  defaults?: OccupancyReport['defaults'];
  /** Keeps only the kernels whose names hold one of these: text in which `*` is any run, or a `/regular expression/`. */
  only?: readonly string[];
  /** With `false`, names stay mangled unless a pattern needs them, and text and Markdown demangle what they show. */
  demangle?: boolean;
  /** Told of rules that match no kernel or contradict one. */
  onWarning?: (message: string) => void;
}

/** Least occupancy first; among equals, those that spill. Kernels with no occupancy come last. */
export function worstFirst(a: KernelOccupancy, b: KernelOccupancy): number {
  return (a.occupancy ?? 2) - (b.occupancy ?? 2) || Number(b.spills ?? false) - Number(a.spills ?? false);
}

/** A test for the kernels that `only` keeps. */
export function keptBy(
  only: readonly string[] = [],
): (kernel: Pick<KernelOccupancy, 'name' | 'demangled'>) => boolean {
  const tests = only.map((pattern) => matchesAnywhere('a kernel pattern', pattern));
  return (kernel) => tests.length === 0 || tests.some((test) => test(kernel));
}

/** Gives each kernel that `readKernels` found its launch, its demangled name and its occupancy, worst first. */
export async function assessKernels(
  kernels: readonly KernelInfo[],
  options: AssessOptions = {},
): Promise<OccupancyReport> {
  const launches = checkRules(options.launches ?? []);
  const defaults = checkLaunch(options.defaults ?? {});
  const kept = keptBy(options.only);
  const needsNames = options.demangle !== false || launches.length > 0 || Boolean(options.only?.length);
  const demangled = await demangleAll(needsNames ? kernels.map(({ name }) => name) : []);
  const matcher = new LaunchMatcher(launches);
  const overruled: KernelOccupancy[] = [];

  const entries: KernelOccupancy[] = [];
  for (const kernel of kernels) {
    const named = { name: kernel.name, demangled: needsNames ? demangled.get(kernel.name) : undefined };
    const launch = matcher.launchOf(named, kernel.arch);
    if (!kept(named)) continue;
    const entry = entryOf(kernel, named.demangled, launch, defaults);
    entries.push(entry);
    const { blockSize = entry.blockSize, dynamicShared = entry.dynamicShared } = kernel;
    if (blockSize !== entry.blockSize || dynamicShared !== entry.dynamicShared) overruled.push(entry);
  }

  const warn = (message: string): void => options.onWarning?.(terminalSafe(message));
  for (const { kernel, arch } of matcher.unused) {
    if (arch !== undefined && !kernels.some((one) => one.arch === arch)) continue;
    warn(
      `the launch for "${kernel}" matches no kernel; a pattern must match a whole name, so try "*${kernel}*"`,
    );
  }
  if (overruled[0]) {
    const first = shortName(displayName(overruled[0]));
    warn(
      `the launches differ from what the binary states for ${formatCount(overruled.length, 'kernel')}, such as ${first}`,
    );
  }
  return { schemaVersion: 1, kind: 'occupancy', launches, defaults, kernels: entries.sort(worstFirst) };
}

/** A kernel given by numbers. Without a block size, 256 is assumed. */
export type NumbersQuery = Omit<PlanQuery, 'blockSize'> & { blockSize?: number; name?: string };

/**
 * A report on kernels that are given by numbers, each with a `plan`: the best block size, the shared memory still
 * free, and what `units`, `gridSize` and `clusterSize` add.
 */
export function assessQueries(queries: readonly NumbersQuery[]): OccupancyReport {
  const kernels = queries.map((given): KernelOccupancy => {
    const query = { ...given, blockSize: given.blockSize ?? ASSUMED_BLOCK_SIZE };
    const { name: arch, vendor, rdna } = resolveArchitecture(query.arch);
    const {
      name = 'kernel',
      registers,
      staticShared = 0,
      dynamicShared = 0,
      blockSize,
      maxBlockSize,
    } = query;
    const { barriers, carveout, maxDynamicShared, agprs, sgprs, waveSize, cuMode } = query;
    return {
      name,
      arch,
      target: arch,
      registers,
      staticShared,
      dynamicShared,
      blockSize,
      maxBlockSize,
      ...(vendor === 'nvidia' ? { barriers, carveout, maxDynamicShared } : { agprs, sgprs }),
      ...(rdna && { cuMode }),
      waveSize: waveSize as KernelInfo['waveSize'],
      scratchBytes: 0,
      assumed: given.blockSize === undefined ? ['blockSize'] : [],
      ...occupancy(query),
      plan: planOf(query),
      ...(typeof query.arch !== 'string' && { limits: query.arch }),
    };
  });
  return {
    schemaVersion: 1,
    kind: 'occupancy',
    launches: [],
    defaults: {},
    kernels: kernels.sort(worstFirst),
  };
}
