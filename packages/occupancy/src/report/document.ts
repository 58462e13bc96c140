import type { Architecture } from '../model/architectures.js';
import type { Occupancy } from '../model/occupancy.js';
import type { OccupancyQuery } from '../model/query.js';
import type { KernelInfo } from '../readers/kernel-info.js';
import type { LaunchRule } from './launches.js';
import type { Plan } from './plan.js';

/**
 * A kernel, its launch and its occupancy. The occupancy's fields are absent where the model cannot say, and
 * `note` then says why.
 */
export interface KernelOccupancy
  extends
    Omit<KernelInfo, 'origin' | 'stated'>,
    Partial<Pick<KernelInfo, 'origin' | 'stated'>>,
    Pick<OccupancyQuery, 'carveout' | 'maxDynamicShared'>,
    Partial<Occupancy> {
  /** The C++ name, where `name` is mangled. */
  demangled?: string;
  blockSize: number;
  dynamicShared: number;
  /** The inputs that nothing stated: the block size is then the launch bounds or 256, and dynamic shared memory 0. */
  assumed: ('blockSize' | 'dynamicShared')[];
  note?: string;
  /** A live device's limits, where those stood in for the architecture's. */
  limits?: Architecture;
  /** For a kernel given by numbers. */
  plan?: Plan;
}

/** A kernel that fails the gate. */
export interface GateFailure {
  /** Its position in the report's `kernels`. */
  kernel: number;
  kind: 'lost-occupancy' | 'began-to-spill' | 'below-floor';
  /** `occupancy fell from 50% to 37.5%: registers grew from 64 to 72`. */
  message: string;
  /** What changed since the baseline to cause it. */
  causes: { resource: string; before: number | boolean; after: number | boolean }[];
}

/** The outcome of `applyGate`. */
export interface Gate {
  passed: boolean;
  failures: GateFailure[];
  /** Why the gate could not judge the build, which is no pass either. */
  undecided?: string;
  minOccupancy?: number;
  /** Kernels in both reports, and how many of them gained occupancy; kernels in only one. */
  baseline?: { compared: number; improved: number; added: number; removed: number };
}

/** Kernels from the worst to the best, as `gpu occupancy --format json` stores them. */
export interface OccupancyReport {
  schemaVersion: 1;
  kind: 'occupancy';
  /** The launches that were given, kept so that a later run against this baseline uses the same. */
  launches: LaunchRule[];
  defaults: Pick<LaunchRule, 'blockSize' | 'dynamicShared'>;
  gate?: Gate;
  kernels: KernelOccupancy[];
}

/** The query whose answer a kernel's entry holds. */
export function queryOf(kernel: KernelOccupancy): OccupancyQuery {
  return { ...kernel, arch: kernel.limits ?? kernel.arch };
}

export function displayName({ name, demangled }: Pick<KernelOccupancy, 'name' | 'demangled'>): string {
  return demangled ?? name;
}

/** A share as people read it: `37.5%`. */
export function percent(share: number): string {
  return `${Math.round(share * 1000) / 10}%`;
}
