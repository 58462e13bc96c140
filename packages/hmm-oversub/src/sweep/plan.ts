import { InputError, invalid, requireOneOf } from '@gpu/core';
import { managedBan, pagingObstacle } from '../plan/paging.js';
import { makePlan, type Plan } from '../plan/plan.js';
import type { Survey } from '../plan/survey.js';
import type { RunOptions, RunProgress } from '../run/run.js';
import { asSentence } from '../sentence.js';
import { resolveWorkload, STRATEGIES, type Strategy, type WorkloadOptions } from '../workload.js';

/** What to sweep. The other options hold for every point. */
export interface SweepOptions extends Omit<RunOptions, 'strategy' | 'ratio' | 'size' | 'onProgress'> {
  /** The default is each that the device, the access and `allowManaged` allow. */
  readonly strategies?: readonly Strategy[];
  /** The default is 0.5, 0.9, 1, 1.1, 1.3, 1.5 and 2. */
  readonly ratios?: readonly number[];
  readonly onProgress?: (progress: RunProgress & { readonly point: number; readonly points: number }) => void;
}

/** One point of a sweep, with its plan or the reason that it has none. */
export interface PlannedPoint {
  /** The strategy, with any hints: `advise` and `prefetch` give managed memory a second curve. */
  readonly series: string;
  readonly ratio: number;
  /** What it changes of the sweep's options. */
  readonly options: Pick<WorkloadOptions, 'strategy' | 'ratio' | 'advise' | 'prefetch'>;
  readonly plan?: Plan;
  readonly refusal?: string;
}

const DEFAULT_RATIOS = [0.5, 0.9, 1, 1.1, 1.3, 1.5, 2];
const MOST_RATIOS = 100;
const LACKS_OF_HOST_MEMORY = ['not-enough-host-memory', 'pinned-limit'];

function distinct<T>(name: string, list: readonly T[]): T[] {
  if (!Array.isArray(list) || list.length === 0 || list.length > MOST_RATIOS) {
    throw invalid(name, `a list of 1 to ${MOST_RATIOS}`, list);
  }
  return [...new Set<T>(list)];
}

/** Why a sweep of the default strategies has no managed curve, if it has none. */
export function whyNoManaged({ allowManaged }: SweepOptions, { info, wsl }: Survey): string | undefined {
  const reason = pagingObstacle(info, wsl)?.reason ?? managedBan(info, allowManaged === true);
  return reason && asSentence(reason);
}

function defaultStrategies(sweep: SweepOptions, survey?: Survey): Strategy[] {
  const { access = 'sequential', advise, prefetch } = sweep;
  const pages = survey && !whyNoManaged(sweep, survey);
  return STRATEGIES.filter((strategy) =>
    strategy === 'managed' ? pages || advise || prefetch : strategy !== 'staged' || access === 'sequential',
  );
}

/** The points, ratio by ratio, so that an interrupted sweep still compares strategies. It checks the options. */
export function pointsOf(sweep: SweepOptions, survey?: Survey): PlannedPoint[] {
  const {
    strategies: chosen = defaultStrategies(sweep, survey),
    ratios = DEFAULT_RATIOS,
    advise,
    prefetch,
  } = sweep;
  const curves = distinct('strategies', chosen).map((strategy): [string, PlannedPoint['options']] => [
    requireOneOf('strategy', strategy, STRATEGIES),
    { strategy, advise: false, prefetch: false },
  ]);
  if (advise || prefetch) {
    const name = ['managed', advise && 'advise', prefetch && 'prefetch'].filter(Boolean).join(' + ');
    curves.push([name, { strategy: chosen.includes('managed') ? 'managed' : chosen[0], advise, prefetch }]);
  }
  return distinct('ratios', ratios)
    .toSorted((a, b) => a - b)
    .flatMap((ratio) =>
      curves.map(([series, own]) => {
        const options = { ...own, ratio };
        resolveWorkload({ ...sweep, ...options });
        return { series, ratio, options };
      }),
    );
}

/** Whether an error rules out one point for its size, and not the whole sweep. */
export function isTooLarge(error: unknown): error is InputError {
  return error instanceof InputError && LACKS_OF_HOST_MEMORY.includes(error.code);
}

/** Plans every point. If none fits, it throws the reason of the smallest. */
export function planPoints(sweep: SweepOptions, survey: Survey): PlannedPoint[] {
  const refusals: InputError[] = [];
  const points = pointsOf(sweep, survey).map((point) => {
    try {
      return { ...point, plan: makePlan(resolveWorkload({ ...sweep, ...point.options }), survey) };
    } catch (error) {
      if (!isTooLarge(error)) throw error;
      refusals.push(error);
      return { ...point, refusal: error.message };
    }
  });
  if (refusals.length === points.length) throw refusals[0]!;
  return points;
}
