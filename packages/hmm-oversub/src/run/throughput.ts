import { median, robustSpread } from '@gpu/core';
import { formatMeasurement, type Measurement } from '@gpu/report';
import type { Plan } from '../plan/plan.js';
import { gigabytesPerSecond } from '../sizes.js';
import type { Link, Rate } from '../worker/link.js';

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

export function throughputOf(plan: Plan, passMs: readonly number[], link: Link | undefined): Throughput {
  const { strategy, workers, readOnly } = plan.workload;
  const samples = passMs.map((ms) => gigabytesPerSecond(plan.totalBytes, ms));
  const workingSet = { median: median(samples), spread: robustSpread(samples) };
  const share = (plan.layout.overflowBytes * workers) / plan.totalBytes;
  const overflow = { median: workingSet.median * share, spread: workingSet.spread * share };
  return {
    samples,
    workingSet,
    ...(share > 0 && strategy !== 'managed' && { overflow }),
    ...(link && { ceiling: readOnly ? link.oneWay : link.twoWay }),
  };
}

export function speedMeasurements({
  samples,
  workingSet,
  overflow,
  ceiling,
}: Throughput): Record<string, Measurement> {
  const speed = ({ median: value, spread }: Rate, repeated = samples.length > 1): Measurement => ({
    value,
    kind: 'performance',
    unit: 'GB/s',
    better: 'higher',
    ...(repeated && { spread }),
  });
  return {
    throughput: speed(workingSet),
    ...(overflow && { overflowThroughput: speed(overflow) }),
    ...(ceiling && { linkCeiling: speed(ceiling, true) }),
  };
}

export function formatRate({ median: value, spread }: Rate): string {
  return formatMeasurement({ value, spread: spread || undefined, unit: 'GB/s' });
}
