import { deviceRecord, provenance } from '@gpu/check';
import { getOrCreate, invalid, requireList, requireObject, requireText, requireTimeout } from '@gpu/core';
import type { Device, DeviceOptions, Timing, TimingOptions } from '@gpu/hip-native';
import { describeArgument, plainArguments } from './arguments.js';
import { requireKeys } from './keys.js';
import { variantsOf, type Defines, type TuningProblem } from './problem.js';
import { contenders, ranked, timeOf } from './ranking.js';
import { Trials } from './trials.js';
import type { Tuning, Variant } from './tuning.js';

/** A variant has been tried. */
export interface TuneProgress {
  readonly variant: Variant;
  /** How many of the variants have been tried. The fastest are then timed again, and reported again. */
  readonly done: number;
  readonly total: number;
}

/** Where and how variants are timed. The options that `timeOnDevice` has too mean the same here. */
export interface TuneOptions extends Pick<
  TimingOptions,
  'flushCache' | 'warmUpMs' | 'minRepeats' | 'maxRepeats' | 'relativeSpread' | 'budgetMs'
> {
  /** A device, or the options to open one. Either way the variants run in a process of their own. */
  readonly device?: Device | Pick<DeviceOptions, 'backend' | 'fallback' | 'index'>;
  /** A variant has hung if one run of it takes longer. The default is ten seconds. */
  readonly timeoutMs?: number;
  /** Ends the tuning. Once the device is open, that gives a document that is marked `interrupted`. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: TuneProgress) => void;
}

const DEFAULT_TIMEOUT_MS = 10_000;
// prettier-ignore
const OPTION_KEYS = ['device', 'timeoutMs', 'signal', 'onProgress', 'flushCache', 'warmUpMs', 'minRepeats', 'maxRepeats', 'relativeSpread', 'budgetMs'];

function trialsOf(problem: TuningProblem, options: TuneOptions): Trials {
  const {
    device = {},
    timeoutMs = DEFAULT_TIMEOUT_MS,
    signal,
    onProgress,
    ...timing
  } = requireKeys('options', options, OPTION_KEYS);
  if (signal !== undefined && !(signal instanceof AbortSignal))
    throw invalid('signal', 'an AbortSignal', signal);
  if (onProgress !== undefined && typeof onProgress !== 'function')
    throw invalid('onProgress', 'a function', onProgress);
  const { backend, index, fallback }: DeviceOptions =
    'info' in requireObject('device', device) ? (device as Device).info : (device as DeviceOptions);
  const { source, kernel, signature, name, includeDirs, flags } = problem;
  const setup = {
    source: requireText('source', source),
    sourceOptions: { name, includeDirs, flags },
    kernel,
    signature,
    arguments: plainArguments(problem.arguments, requireList('signature', signature)),
    timing: { ...timing, timeoutMs: requireTimeout('timeoutMs', timeoutMs) },
  };
  return new Trials({ backend, index, fallback }, setup, signal);
}

/**
 * Tries each variant of a kernel: compiles it, leaves it out if the occupancy model says that it cannot launch,
 * checks its result, and times it. A variant that fails in any of these is listed with the reason, and the rest go on.
 */
export async function tune<const D extends Defines = {}, B extends readonly number[] | undefined = undefined>(
  problem: TuningProblem<D, B>,
  options: TuneOptions = {},
): Promise<Tuning> {
  const startedAt = new Date();
  const untyped = problem as unknown as TuningProblem;
  const variants = variantsOf(untyped);
  await using trials = trialsOf(untyped, options);
  const info = await trials.open();
  const timings = new Map<Variant, Timing[]>();

  const attempt = async (variant: Variant): Promise<void> => {
    const { outcome, resources } = await trials.run(variant);
    const own = getOrCreate(timings, variant, () => []);
    if (resources) variant.resources = resources;
    if ('status' in outcome) {
      delete variant.time;
      Object.assign(variant, outcome);
    } else {
      own.push(outcome);
      Object.assign(variant, { status: 'ok', time: timeOf(own, options.relativeSpread) });
      if (!outcome.queuedAhead)
        trials.warnings.add('A launch had to wait for the host, so the times include its delay.');
    }
    options.onProgress?.({ variant: structuredClone(variant), done: timings.size, total: variants.length });
  };
  // The best of many single timings is partly luck, so those near it are timed again, until all near it have been.
  const next = (): Variant | undefined =>
    variants[timings.size] ?? contenders(variants).find((variant) => timings.get(variant)!.length < 2);

  let interrupted = false;
  try {
    for (let variant = next(); variant && !interrupted; variant = next()) {
      if (await trials.ready()) await attempt(variant);
      else interrupted = true;
    }
  } catch (error) {
    if (!options.signal?.aborted) throw error;
    interrupted = true;
  }
  return {
    schemaVersion: 1,
    kind: 'tuning',
    ...provenance(startedAt),
    ...(interrupted && { interrupted }),
    device: deviceRecord(info),
    kernel: problem.kernel,
    arguments: trials.setup.arguments.map(describeArgument),
    flushCache: options.flushCache ?? false,
    variants: ranked(variants),
    warnings: [...trials.warnings],
  };
}
