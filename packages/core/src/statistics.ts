import { invalid, requireInteger, requireNumber } from './validate.js';

/** Scales a median absolute deviation to the standard deviation of normal noise. */
const MAD_TO_SIGMA = 1.4826;
const NOISE_SIGMAS = 3;

/** The value that `fraction` of the samples lie below, interpolated between neighbours. */
export function quantile(samples: ArrayLike<number>, fraction: number): number {
  requireNumber('fraction', fraction, 0, 1);
  const sorted = Float64Array.from(samples).sort();
  if (sorted.length === 0 || !sorted.every(Number.isFinite)) {
    throw invalid('samples', 'one or more finite numbers', samples);
  }
  const position = (sorted.length - 1) * fraction;
  const below = sorted[Math.floor(position)]!;
  return below + (sorted[Math.ceil(position)]! - below) * (position % 1);
}

/** The middle sample. */
export function median(samples: ArrayLike<number>): number {
  return quantile(samples, 0.5);
}

/** A standard deviation that a few wild samples cannot move: 1.4826 × the median absolute deviation. */
export function robustSpread(samples: ArrayLike<number>): number {
  const middle = median(samples);
  return MAD_TO_SIGMA * median(Array.from(samples, (sample) => Math.abs(sample - middle)));
}

/** The median of some samples, and their robust standard deviation. */
export interface Summary {
  median: number;
  spread: number;
}

/** The {@link median} and the {@link robustSpread} together. */
export function summarize(samples: ArrayLike<number>): Summary {
  return { median: median(samples), spread: robustSpread(samples) };
}

/**
 * The largest difference between figures with these spreads that is still noise: three times their combined
 * spread, and never less than `floor`. The floor is there because repeats within a run agree better than two runs do.
 */
export function noiseLimit(spreads: readonly number[], floor = 0): number {
  return Math.max(NOISE_SIGMAS * Math.hypot(...spreads), floor);
}

/** Whether a difference, in either direction, is more than the {@link noiseLimit}. */
export function beyondNoise(difference: number, spreads: readonly number[], floor = 0): boolean {
  return Math.abs(difference) > noiseLimit(spreads, floor);
}

/** When {@link repeatUntilQuiet} stops. */
export interface RepeatOptions {
  /** Default 5. */
  minRepeats?: number;
  /** Default 30. */
  maxRepeats?: number;
  /** The spread that counts as quiet, as a fraction of the median. Default 0.02. */
  relativeSpread?: number;
  /** After `minRepeats`, start no repeat once this much time has passed. */
  budgetMs?: number;
  signal?: AbortSignal;
}

/** The outcome of {@link repeatUntilQuiet}. */
export interface Repeats extends Summary {
  samples: number[];
  /** False when the repeats or the time ran out first. */
  quiet: boolean;
}

/** Calls `measure` until the spread of its answers is small. */
export async function repeatUntilQuiet(
  measure: (repeat: number) => number | Promise<number>,
  options: RepeatOptions = {},
): Promise<Repeats> {
  const { relativeSpread = 0.02, budgetMs = Infinity, signal } = options;
  const minRepeats = requireInteger(
    'minRepeats',
    options.minRepeats ?? Math.min(5, options.maxRepeats ?? 5),
    1,
  );
  const maxRepeats = requireInteger('maxRepeats', options.maxRepeats ?? Math.max(30, minRepeats), minRepeats);
  const deadline = performance.now() + budgetMs;
  const samples: number[] = [];
  for (;;) {
    signal?.throwIfAborted();
    samples.push(await measure(samples.length));
    if (samples.length < minRepeats) continue;
    const summary = summarize(samples);
    const quiet = summary.spread <= relativeSpread * Math.abs(summary.median);
    if (quiet || samples.length >= maxRepeats || performance.now() >= deadline) {
      return { ...summary, samples, quiet };
    }
  }
}
