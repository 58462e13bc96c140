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
import { holdRequest, type HoldOptions, type HoldRequest } from '../hold/request.js';

/** What every sweep takes. */
export interface SweepOptions extends Omit<HoldOptions, 'units' | 'placement'> {
  /** How many units to take away. The baseline, 0, is always measured. */
  readonly counts: readonly number[];
  /** A curve for each. The default is `hardware` alone. */
  readonly placements?: readonly Extract<Placement, string>[];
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
  | { readonly figures: readonly number[]; readonly doubt?: string }
  | { readonly placementLost: true }
  | { readonly failure: 'timeout' | 'error'; readonly note: string };

/** A hold, and its runs so far. */
export interface ScheduledHold {
  readonly request: HoldRequest;
  readonly samples: Sample[];
}

export interface Schedule {
  /** The first is the baseline, which all curves share. */
  readonly holds: readonly ScheduledHold[];
  readonly placements: readonly string[];
  readonly repeats: number;
  readonly timeoutMs: number;
}

export function planSchedule(options: SweepOptions): Schedule {
  requireObject('options', options);
  requireOneOf('better', options.better ?? 'higher', ['higher', 'lower']);
  const counts = distinct(
    requireList('counts', options.counts).map((count) => requireInteger('each count', count)),
  );
  const placements = [...new Set(requireList('placements', options.placements ?? (['hardware'] as const)))];
  const requests = placements.flatMap((placement) =>
    counts.map((units) => holdRequest({ ...options, units, placement })).filter(({ units }) => units > 0),
  );
  return {
    holds: [holdRequest({ ...options, units: 0, placement: 'hardware' }), ...requests].map((request) => ({
      request,
      samples: [],
    })),
    placements,
    repeats: requireInteger('repeats', options.repeats ?? 3, 1, 1000),
    timeoutMs: requireNumber('timeoutMs', options.timeoutMs ?? 600_000, 1, 2 ** 30),
  };
}

/** Fills in the samples. A point that has failed once is not tried again. */
export async function runSchedule(
  { holds, repeats }: Schedule,
  { signal, onProgress }: SweepOptions,
  measure: (request: HoldRequest) => Promise<Sample>,
): Promise<void> {
  for (let repeat = 0, done = 0; repeat < repeats; repeat++) {
    // Going back and forth spreads a drift, such as the card warming up, evenly over the points.
    for (const { request, samples } of repeat % 2 === 0 ? holds : holds.toReversed()) {
      if (signal?.aborted) return;
      onProgress?.({
        done: done++,
        total: repeats * holds.length,
        units: request.units,
        placement: String(request.placement),
      });
      if (samples.some((sample) => 'failure' in sample)) continue;
      const sample = await measure(request).catch((error: unknown): Sample => ({
        failure: 'error',
        note: messageOf(error),
      }));
      if (!signal?.aborted) samples.push(sample);
    }
  }
}
