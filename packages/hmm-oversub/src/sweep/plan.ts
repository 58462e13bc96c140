import { asSentence, InputError, invalid, requireOneOf } from '@gpu/core';
import { managedBan, pagingObstacle } from '../plan/paging.js';
import { lackOf, tryPlan, type Plan } from '../plan/plan.js';
import type { Survey } from '../plan/survey.js';
import type { RunOptions, RunProgress } from '../run/run.js';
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

function withoutRepeats<T>(name: string, list: readonly T[]): T[] {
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
  const curves = withoutRepeats('strategies', chosen).map((strategy): [string, PlannedPoint['options']] => [
    requireOneOf('strategy', strategy, STRATEGIES),
    { strategy, advise: false, prefetch: false },
  ]);
  if (advise || prefetch) {
    const name = ['managed', advise && 'advise', prefetch && 'prefetch'].filter(Boolean).join(' + ');
    curves.push([name, { strategy: chosen.includes('managed') ? 'managed' : chosen[0], advise, prefetch }]);
  }
  return withoutRepeats('ratios', ratios)
    .toSorted((a, b) => a - b)
    .flatMap((ratio) =>
      curves.map(([series, own]) => {
        const options = { ...own, ratio };
        resolveWorkload({ ...sweep, ...options });
        return { series, ratio, options };
      }),
    );
}

/** Plans every point. If none fits, it throws the reason of the smallest. */
export function planPoints(sweep: SweepOptions, survey: Survey): PlannedPoint[] {
  const refusals: InputError[] = [];
  const points = pointsOf(sweep, survey).map((point) => {
    const plan = tryPlan(resolveWorkload({ ...sweep, ...point.options }), survey);
    if (!(plan instanceof InputError)) return { ...point, plan };
    // Too little device memory rules out every point alike.
    if (lackOf(plan) === 'device') throw plan;
    refusals.push(plan);
    return { ...point, refusal: plan.message };
  });
  if (refusals.length === points.length) throw refusals[0]!;
  return points;
}
