/** What recorded kernels add to a sweep's document. */
import type { Evidence } from '@gpu/report';
import {
  explainLosses,
  type KernelDetails,
  type MeasuredPoint,
  type ModelledDevice,
} from '../kernels/causes.js';
import { cliffFindings, stallFindings } from '../kernels/findings.js';
import { pointTable } from '../kernels/tables.js';
import type { KernelTimes } from '../kernels/times.js';
import { curveName, type Schedule, type ScheduledHold } from './schedule.js';

const hasFailed = ({ samples }: ScheduledHold): boolean => samples.some((sample) => 'failure' in sample);

/** A point has no kernel times if any of its runs is in doubt. */
function pointOf(hold: ScheduledHold): MeasuredPoint {
  const { request, units, ids = [], samples } = hold;
  const inDoubt = hasFailed(hold) || samples.some((sample) => 'doubt' in sample && sample.doubt);
  const runs = inDoubt ? [] : samples.flatMap((sample) => ('figures' in sample && sample.kernels) || []);
  return { curve: curveName(request), units, ids, runs };
}

/** There is nothing to add without a sound baseline. */
export async function kernelParts(
  { holds }: Schedule,
  mix: KernelTimes,
  model: ModelledDevice,
): Promise<{ findings: string[]; evidence: Evidence[]; details: KernelDetails } | undefined> {
  const [baseline, ...measured] = holds.map(pointOf);
  if (baseline!.runs.length === 0) return undefined;
  const details = await explainLosses(
    mix,
    baseline!.runs,
    measured.filter(({ runs }) => runs.length > 0),
    model,
  );
  const stalls = holds
    .filter(hasFailed)
    .flatMap((hold) => stallFindings(pointOf(hold), details.kernels, model));
  return {
    findings: [...cliffFindings(details, model), ...stalls],
    evidence: details.points.map((point) => pointTable(point, details.kernels)),
    details,
  };
}
