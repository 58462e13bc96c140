/** Which variants are the fastest, given the noise. */
import { median, noiseLimit, robustSpread, sumOf } from '@gpu/core';
import type { Timing } from '@gpu/hip-native';
import type { Variant, VariantTime } from './tuning.js';

/** HIP promises its events no finer than this, and a coarse clock can show a spread of 0. */
export const RESOLUTION_MS = 0.001;
/** Runs in a row agree better than runs that are seconds apart, so a smaller share is noise whatever the spread. */
const LEAST_SHARE = 0.02;
/** A variant that takes at most this many times as long as the best is timed a second time. */
const CONTENDER_FACTOR = 1.25;

/** One time from the timings of a variant. If the device's speed drifted between them, the spread shows it. */
export function timeOf(timings: readonly Timing[], relativeSpread = LEAST_SHARE): VariantTime {
  const medians = timings.map((timing) => timing.medianMs);
  const [medianMs, driftMs] = [median(medians), robustSpread(medians)];
  return {
    medianMs,
    spreadMs: Math.max(driftMs, ...timings.map((timing) => timing.spreadMs)),
    runs: sumOf(timings, (timing) => timing.samplesMs.length),
    quiet: timings.every((timing) => timing.quiet) && driftMs <= relativeSpread * medianMs,
  };
}

function beats(one: VariantTime, other: VariantTime): boolean {
  const floor = Math.max(RESOLUTION_MS, LEAST_SHARE * one.medianMs);
  return other.medianMs - one.medianMs > noiseLimit([one.spreadMs, other.spreadMs], floor);
}

function byTime(a: Variant, b: Variant): number {
  return a.time && b.time ? a.time.medianMs - b.time.medianMs : Number(!a.time) - Number(!b.time);
}

/** The variants that are near enough to the best for a second timing to matter, the best first. */
export function contenders(variants: readonly Variant[]): Variant[] {
  const timed = variants.filter(({ time }) => time).sort(byTime);
  const best = timed[0]?.time;
  return timed.filter(
    ({ time }) => time!.medianMs <= CONTENDER_FACTOR * best!.medianMs || !beats(best!, time!),
  );
}

/** The variants by their times, with `fastest` set on each that no other beats by more than the noise. */
export function ranked(variants: readonly Variant[]): Variant[] {
  const sorted = variants.toSorted(byTime);
  return sorted.map((variant) => {
    const { time } = variant;
    return { ...variant, fastest: !!time && !sorted.some((other) => other.time && beats(other.time, time)) };
  });
}
