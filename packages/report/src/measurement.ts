import { formatNumber, formatSize, type Summary } from '@gpu/core';
import type { Fact } from './outline.js';
import type { DescribedMeasurement, Measurement, Result } from './report.js';

/** A measurement in its long form. A bare value does not say what it is, so it has no `kind`. */
export function describeMeasurement(
  measurement: Measurement,
): Omit<DescribedMeasurement, 'kind'> & Partial<DescribedMeasurement> {
  if (typeof measurement !== 'object') return { value: measurement };
  const stated: Partial<DescribedMeasurement> | null = measurement;
  if (stated?.kind && 'value' in stated) return measurement;
  // Other writers store lists and records, and JSON stores NaN as null. They are shown, never compared.
  if (stated?.value === undefined || typeof stated.value === 'object') {
    return { value: JSON.stringify(measurement), kind: 'info' };
  }
  const noisy = typeof stated.spread === 'number' || stated.better !== undefined;
  return noisy ? { ...measurement, kind: 'performance' } : measurement;
}

/** A measurement for people: `1.02 ± 0.01 ms`, `48 KiB`, `yes`. */
export function formatMeasurement(measurement: Measurement | Omit<DescribedMeasurement, 'kind'>): string {
  const { value, spread, unit } = describeMeasurement(measurement as Measurement);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value !== 'number') return typeof value === 'string' ? value : JSON.stringify(value);
  if (unit === 'bytes' && !spread) return formatSize(value);
  const noise = typeof spread === 'number' ? ` ± ${formatNumber(spread, 2)}` : '';
  return `${formatNumber(value)}${noise}${unit ? ` ${unit}` : ''}`;
}

/** A result's measurements for people. */
export function measurementFacts({ measurements }: Result): Fact[] {
  return Object.entries(measurements).map(([name, value]) => [name, formatMeasurement(value)]);
}

/** A repeated figure as a measurement. One that was measured once has no spread. */
export function performanceOf(
  { median: value, spread }: Pick<Summary, 'median'> & Partial<Summary>,
  unit: string,
  better: 'higher' | 'lower',
): DescribedMeasurement {
  return { value, ...(spread !== undefined && { spread }), unit, kind: 'performance', better };
}
