import { InputError, invalid, parseSize, requireInteger, requireNumber, requireOneOf } from '@gpu/core';
import { GiB, KiB, MiB } from './sizes.js';

/** The ways to work on more data than a device holds. */
export const STRATEGIES = ['staged', 'zero-copy', 'managed'] as const;

/** One of {@link STRATEGIES}. */
export type Strategy = (typeof STRATEGIES)[number];

/** The order in which a pass visits the working set. */
export type Access = 'sequential' | 'strided' | 'random';

/** `unique` values depend on the run, worker, position and pass. `constant` is 2.5, plus 10 for each pass. */
export type Pattern = 'unique' | 'constant';

/** What to run. A size is in bytes, or a string such as `90GiB`. */
export interface WorkloadOptions {
  /** The default is `staged`. */
  readonly strategy?: Strategy;
  /** The working set, as a multiple of `budget` if there is one and else of device memory. The default is 1.1. */
  readonly ratio?: number;
  /** The working set of all workers together, in place of `ratio`. */
  readonly size?: number | string;
  /** The most device memory that the working set may use. The default is all that is free. */
  readonly budget?: number | string;
  /** The most host memory that the run may use. What is available limits it too. */
  readonly hostLimit?: number | string;
  /** How many processes hold it, each with an equal share. The default is 1. */
  readonly workers?: number;
  /** The default is `sequential`, which is all that `staged` allows. */
  readonly access?: Access;
  /** For `strided`: a multiple of 512 bytes. The default is 64 KiB. */
  readonly stride?: number | string;
  /** Passes compare the data and write nothing. */
  readonly readOnly?: boolean;
  /** The default is 5. */
  readonly passes?: number;
  /** The default is `unique`. */
  readonly pattern?: Pattern;
  /** The device always verifies every word. With this the host does so too, instead of taking samples. */
  readonly verifyOnHost?: boolean;
  /** For `managed`: advises the driver to keep what fits on the device, and to use the rest in place. */
  readonly advise?: boolean;
  /** For `managed`: moves pages ahead of the kernels. */
  readonly prefetch?: boolean;
  /** Lets `managed` run on a real GPU, which it can hang. `GPU_SDK_FORBID_MANAGED` overrules it. */
  readonly allowManaged?: boolean;
}

/** {@link WorkloadOptions}, checked and with the defaults filled in. */
export interface Workload extends Required<
  Omit<WorkloadOptions, 'ratio' | 'size' | 'budget' | 'hostLimit' | 'stride'>
> {
  readonly ratio?: number;
  readonly sizeBytes?: number;
  readonly budgetBytes?: number;
  readonly hostLimitBytes?: number;
  readonly strideBytes: number;
}

/** Strided and random access move in runs of this size. */
export const RUN_BYTES = 512;
/** Runs are counted in 32 bits, with room to round up. */
export const LARGEST_WORKER_BYTES = 1024 * GiB;

function sizeOf(name: string, size: number | string | undefined, least: number): number | undefined {
  if (size === undefined) return undefined;
  const bytes = parseSize(size, name);
  if (bytes < least) throw invalid(name, `at least ${least} bytes`, size);
  return bytes;
}

function flag(name: string, value: boolean | undefined): boolean {
  return requireOneOf(name, value ?? false, [true, false]);
}

function refuseConflicts(options: WorkloadOptions, { strategy, access, advise, prefetch }: Workload): void {
  const conflicts: [applies: boolean, message: string][] = [
    [options.ratio !== undefined && options.size !== undefined, 'Give either a ratio or a size, not both.'],
    [options.stride !== undefined && access !== 'strided', 'A stride needs strided access.'],
    [(advise || prefetch) && strategy !== 'managed', 'Advice and prefetch need the managed strategy.'],
    [
      strategy === 'staged' && access !== 'sequential',
      `staged has only a few chunks of the overflow on the device at a time, so it allows no ${access} access. Use zero-copy or managed.`,
    ],
  ];
  for (const [applies, message] of conflicts) if (applies) throw new InputError('invalid-argument', message);
}

export function resolveWorkload(options: WorkloadOptions): Workload {
  const strideBytes = parseSize(options.stride ?? 64 * KiB, 'stride');
  if (strideBytes === 0 || strideBytes % RUN_BYTES !== 0 || strideBytes > GiB) {
    throw invalid('stride', `a multiple of ${RUN_BYTES} bytes, up to 1GiB`, options.stride);
  }
  const workload: Workload = {
    strategy: requireOneOf('strategy', options.strategy ?? 'staged', STRATEGIES),
    ratio: options.size === undefined ? requireNumber('ratio', options.ratio ?? 1.1, 0.001, 1000) : undefined,
    sizeBytes: sizeOf('size', options.size, 1),
    budgetBytes: sizeOf('budget', options.budget, MiB),
    hostLimitBytes: sizeOf('hostLimit', options.hostLimit, 1),
    workers: requireInteger('workers', options.workers ?? 1, 1, 1024),
    access: requireOneOf('access', options.access ?? 'sequential', ['sequential', 'strided', 'random']),
    strideBytes,
    readOnly: flag('readOnly', options.readOnly),
    // Beyond this, the constant pattern's floats would be rounded.
    passes: requireInteger('passes', options.passes ?? 5, 1, 100_000),
    pattern: requireOneOf('pattern', options.pattern ?? 'unique', ['unique', 'constant']),
    verifyOnHost: flag('verifyOnHost', options.verifyOnHost),
    advise: flag('advise', options.advise),
    prefetch: flag('prefetch', options.prefetch),
    allowManaged: flag('allowManaged', options.allowManaged),
  };
  refuseConflicts(options, workload);
  return workload;
}
