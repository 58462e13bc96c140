import { summarize } from '@gpu/core';
import { formatMeasurement, performanceOf, type Measurement } from '@gpu/report';
import { overflowOf, type Plan } from '../plan/plan.js';
import { gigabytesPerSecond } from '../sizes.js';
import type { Link, Rate } from '../worker/link.js';
import type { Workload } from '../workload.js';

/** How fast the passes of a run were. */
export interface Throughput {
  /** The working set over the time of a pass, for each pass, in GB/s. */
  readonly samples: number[];
  readonly workingSet: Rate;
  /** The overflow over that same time. Absent with managed memory, where only the driver knows what moved. */
  readonly overflow?: Rate;
  /** What plain copies reach. That is one way for a read-only workload, and otherwise each way at once. */
  readonly ceiling?: Rate;
}

export function ceilingOf({ oneWay, twoWay }: Link, { readOnly }: Workload): Rate {
  return readOnly ? oneWay : twoWay;
}

export function percentOfCeiling({ overflow, ceiling }: Throughput): number | undefined {
  return overflow && ceiling && (100 * overflow.median) / ceiling.median;
}

export function throughputOf(plan: Plan, passMs: readonly number[], link: Link | undefined): Throughput {
  const samples = passMs.map((ms) => gigabytesPerSecond(plan.totalBytes, ms));
  const workingSet = summarize(samples);
  const share = overflowOf(plan) / plan.totalBytes;
  const overflow = { median: workingSet.median * share, spread: workingSet.spread * share };
  return {
    samples,
    workingSet,
    ...(share > 0 && plan.workload.strategy !== 'managed' && { overflow }),
    ...(link && { ceiling: ceilingOf(link, plan.workload) }),
  };
}

export function speedMeasurements({
  samples,
  workingSet,
  overflow,
  ceiling,
}: Throughput): Record<string, Measurement> {
  const speed = (rate: Rate, repeated = samples.length > 1): Measurement =>
    performanceOf(repeated ? rate : { median: rate.median }, 'GB/s', 'higher');
  return {
    throughput: speed(workingSet),
    ...(overflow && { overflowThroughput: speed(overflow) }),
    ...(ceiling && { linkCeiling: speed(ceiling, true) }),
  };
}

export function formatRate({ median: value, spread }: Rate): string {
  return formatMeasurement({ value, spread: spread || undefined, unit: 'GB/s' });
}
