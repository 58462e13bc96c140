import {
  distinct,
  messageOf,
  requireInteger,
  requireList,
  requireNumber,
  requireObject,
  requireOneOf,
} from '@gpu/core';
import type { Placement } from '../hold/placement.js';
import { holdRequest, type HoldOptions, type HoldRequest, type Method } from '../hold/request.js';
import type { MixTime } from '../kernels/times.js';

/** What every sweep takes. */
export interface SweepOptions extends Omit<HoldOptions, 'units' | 'placement'> {
  /** How many units to take away. The baseline, 0, is always measured. */
  readonly counts: readonly number[];
  /** A curve for each. The default is `hardware` alone. */
  readonly placements?: readonly Extract<Placement, string>[];
  /** A `hold` has a curve for each placement, and a `partition` one curve. The default is `hold` alone. */
  readonly methods?: readonly Method[];
  /** Runs at each point. The default is 3. */
  readonly repeats?: number;
  /** For each run. One that takes longer is recorded as stalled, and the sweep goes on. The default is ten minutes. */
  readonly timeoutMs?: number;
  /** For a figure other than wall time: its unit, and which way is better. The default is `higher`. */
  readonly unit?: string;
  readonly better?: 'higher' | 'lower';
  /** Stops the sweep, which then resolves with what it has measured. */
  readonly signal?: AbortSignal;
  /** Called before each run. */
  readonly onProgress?: (run: { done: number; total: number; units: number; placement: string }) => void;
}

/** One run. It has a figure for each metric, unless it failed or did not have the placement of its point. */
export type Sample =
  | {
      readonly figures: readonly number[];
      readonly doubt?: string;
      readonly note?: string;
      readonly kernels?: MixTime;
    }
  | { readonly placementLost: true }
  | { readonly doubt: string }
  | { readonly failure: 'timeout' | 'error'; readonly note: string };

/** A hold, and its runs so far. */
export interface ScheduledHold {
  readonly request: HoldRequest;
  /** The units that it takes. A partition may take more than were asked for. */
  units: number;
  /** Their ids, as last seen. */
  ids?: readonly number[];
  readonly samples: Sample[];
}

export interface Schedule {
  /** The first is the baseline, which all curves share. */
  readonly holds: readonly ScheduledHold[];
  readonly curves: readonly string[];
  readonly repeats: number;
  readonly timeoutMs: number;
}

/** The name of a request's curve. */
export const curveName = ({ method, placement }: HoldRequest): string =>
  method === 'partition' ? method : String(placement);

export function planSchedule(options: SweepOptions, usualRepeats = 3): Schedule {
  requireObject('options', options);
  requireOneOf('better', options.better ?? 'higher', ['higher', 'lower']);
  const counts = distinct(
    requireList('counts', options.counts).map((count) => requireInteger('each count', count)),
  );
  const placements = [...new Set(requireList('placements', options.placements ?? (['hardware'] as const)))];
  const methods = new Set(requireList('methods', options.methods ?? (['hold'] as const)));
  // Beside a hold, the options of its blocks are not the partition's.
  const { leaseMs, readyTimeoutMs } = options;
  const firsts = [...methods].flatMap((method) =>
    method === 'partition' && methods.size > 1
      ? holdRequest({ units: 0, leaseMs, readyTimeoutMs }, method)
      : placements.map((placement) => holdRequest({ ...options, units: 0, placement }, method)),
  );
  const requests = firsts.flatMap((first) => counts.filter(Boolean).map((units) => ({ ...first, units })));
  return {
    holds: [holdRequest({ ...options, units: 0, placement: 'hardware' }), ...requests].map((request) => ({
      request,
      units: request.units,
      samples: [],
    })),
    curves: firsts.map(curveName),
    repeats: requireInteger('repeats', options.repeats ?? usualRepeats, 1, 1000),
    timeoutMs: requireNumber('timeoutMs', options.timeoutMs ?? 600_000, 1, 2 ** 30),
  };
}

/** Moves each rounded partition to the count that it takes. Of those that then take the same, one is kept. */
export function withRounding(schedule: Schedule, rounded?: ReadonlyMap<HoldRequest, number>): Schedule {
  const holds = schedule.holds.map((hold) => ({ ...hold, units: rounded?.get(hold.request) ?? hold.units }));
  const byPoint = new Map(holds.map((hold) => [`${curveName(hold.request)} ${hold.units}`, hold]));
  return { ...schedule, holds: [...byPoint.values()] };
}

/** Fills in the samples. A point that has failed once is not tried again. */
export async function runSchedule(
  { holds, repeats }: Schedule,
  { signal, onProgress }: SweepOptions,
  measure: (hold: ScheduledHold) => Promise<Sample>,
): Promise<void> {
  for (let repeat = 0, done = 0; repeat < repeats; repeat++) {
    // Going back and forth spreads a drift, such as the card warming up, evenly over the points.
    for (const hold of repeat % 2 === 0 ? holds : holds.toReversed()) {
      const { request, units, samples } = hold;
      if (signal?.aborted) return;
      onProgress?.({
        done: done++,
        total: repeats * holds.length,
        units,
        placement: curveName(request),
      });
      if (samples.some((sample) => 'failure' in sample)) continue;
      const sample = await measure(hold).catch((error: unknown): Sample => ({
        failure: 'error',
        note: messageOf(error),
      }));
      if (!signal?.aborted) samples.push(sample);
    }
  }
}
