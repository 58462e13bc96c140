import { InputError } from '@gpu/core';
import {
  compareReports,
  performanceOf,
  type CompareOptions,
  type Comparison,
  type Report,
  type Result,
} from '@gpu/report';
import { RESOLUTION_MS } from './ranking.js';
import { VERDICTS, type Tuning, type Variant } from './tuning.js';

function resultOf(id: string, { status, reason, time }: Variant, device: number): Result {
  const measurements: Result['measurements'] = {};
  if (time) {
    const figure = performanceOf({ median: time.medianMs, spread: time.spreadMs }, 'ms', 'lower');
    measurements.time = { ...figure, tolerance: RESOLUTION_MS / Math.max(time.medianMs, RESOLUTION_MS) };
  }
  return {
    id,
    device,
    status: VERDICTS[status],
    summary: reason ? `${status}: ${reason}` : status,
    measurements,
  };
}

/** A result for the best time, and one for each variant that the other tuning has too. */
function reportOf({ device, variants, ...tuning }: Tuning, other: Tuning): Report {
  const shared = new Set(other.variants.map(({ name }) => name));
  const results = variants
    .filter(({ name }) => shared.has(name))
    .map((one) => resultOf(one.name, one, device.index));
  // The best of a part of the variants says nothing about the best of all.
  if (!tuning.interrupted && !other.interrupted)
    results.unshift(resultOf('best', variants[0]!, device.index));
  return { ...tuning, devices: [device], results };
}

/** The variants that stopped working or whose time moved by more than the noise, and likewise the best time. */
export function compareTunings(old: Tuning, next: Tuning, options: CompareOptions): Comparison {
  const [before, after] = [old, next].map(
    (tuning) => `(${tuning.arguments.join(', ')}) with ${tuning.flushCache ? 'flushed' : 'warm'} caches`,
  );
  if (before !== after)
    throw new InputError('incomparable', `the tunings time different work: ${before}; ${after}`);
  return compareReports(reportOf(old, next), reportOf(next, old), options);
}
