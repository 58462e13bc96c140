/** A sweep that starts the program once, and changes the hold as it runs. */
import { formatCount, formatDuration, formatPercent, sumOf } from '@gpu/core';
import { tracedNames } from '@gpu/occupancy/report';
import { OTHER_PROFILER } from '../kernels/record.js';
import { totalMs } from '../kernels/times.js';
import { namesOf } from '../kernels/words.js';
import type { LaunchContext } from '../launch/context.js';
import type { ChosenMethod } from '../launch/method.js';
import { runOnce, type RunOnceResult } from '../launch/run-once.js';
import { endingOf, type MeasuredRuns, type SweepRun } from './runs.js';
import { curveName, type Sample, type Schedule, type ScheduledHold, type SweepOptions } from './schedule.js';
import { errorOf, MOST_MISSES, MOST_STALLS, Visitor, type Phase, type VisitedPoint } from './visits.js';

/** What only a sweep of one run takes. */
export interface OneRunOptions {
  /** Waits this long after the first launch. The sweep also waits by itself, until the launches repeat. */
  readonly warmupMs?: number;
  /** Lets the program run to its end, with no unit held. By default it is ended once the spread is small. */
  readonly untilExit?: boolean;
}

export const ONE_RUN_REPEATS = 5;
const LEAST_VISITS = 3;
/** A figure whose standard error is above this is not to be relied on. */
const LARGEST_ERROR = 0.015;
const MOST_OTHER_WORK = 0.05;

/** Why the run as a whole gives no figures, or too few. */
function whyUnfinished(run: RunOnceResult, { phases, lostRecords }: Visitor): string {
  const { verdict, problem } = run.contention;
  if (verdict === 'gpu-unused') return problem!;
  if (lostRecords || run.kernels?.doubt === OTHER_PROFILER) return OTHER_PROFILER;
  const ending = `The program ${run.timedOut ? 'was ended at the timeout' : 'ended'} after ${formatDuration(run.wallMs)}`;
  const remedy = `${run.timedOut ? 'Raise --timeout if its steps are long' : 'Give it more steps of the same work'}, or use --by-kernel without --one-run.`;
  if (phases.length === 0)
    return `${ending}, and its launches had not repeated themselves for a second. ${remedy}`;
  const why =
    phases.length > 1
      ? 'it kept changing what it launches, or how long that takes'
      : `each point needs ${LEAST_VISITS} visits`;
  return `${ending}, and ${why}. ${remedy}`;
}

function samplesOf(point: VisitedPoint | undefined, least: number, unfinished: string): Sample[] {
  if (point && point.stalls >= MOST_STALLS)
    return [{ failure: 'timeout', note: 'Stalled until the hold left.' }];
  const { times = [], misses = 0 } = point ?? {};
  const samples: Sample[] = times.map((kernels) => ({ figures: [kernels.totalMs], kernels }));
  if (misses >= MOST_MISSES) {
    const doubt =
      'The program made another mix of calls here than at the baseline, or some had to run with no hold.';
    return [...samples, { doubt }];
  }
  if (times.length < least) return [...samples, { doubt: unfinished }];
  const error = errorOf(times);
  const doubt = `The program does not repeat itself enough: ${formatCount(times.length, 'visit')} leave an error of ${formatPercent(error)}.`;
  return error > LARGEST_ERROR ? [...samples, { doubt }] : samples;
}

/** The figures cover one cycle. This says when the program spent much of the time since on other kernels. */
async function otherWorkWarning({ cycle, since }: Phase): Promise<string | undefined> {
  const others = [...since]
    .flatMap(([key, row]) => (cycle.mix.has(key) ? [] : row))
    .sort((a, b) => b.ms - a.ms);
  const share = sumOf(others, ({ ms }) => ms) / totalMs(since);
  if (!(share > MOST_OTHER_WORK)) return undefined;
  const [name] = namesOf([...(await tracedNames([others[0]!.launch.name])).values()]);
  return `Since the cycle was found, ${formatPercent(share)} of the kernel time went to kernels outside it, such as ${name}. The figures say nothing of those; --by-kernel without --one-run covers the whole program.`;
}

/** What the counted visits to one hold had, in the form of a run. */
function evidenceOf(
  { contention }: RunOnceResult,
  { request }: ScheduledHold,
  point: VisitedPoint,
  units: number[],
): SweepRun {
  const { launches, dwelledMs } = point;
  const { placement, load, maxOccupancy } = request;
  return {
    verdict: request.units > 0 ? 'contended' : 'baseline',
    method: contention.method,
    requested: request.units,
    placement,
    load,
    maxOccupancy,
    units,
    launches: {
      total: launches,
      held: launches,
      otherDevice: 0,
      tooLarge: 0,
      besideCapture: 0,
      blocked: 0,
      cutShort: 0,
    },
    wallMs: dwelledMs,
    gpuMs: dwelledMs,
    heldMs: request.units > 0 ? dwelledMs : 0,
    heldShare: request.units > 0 ? 1 : 0,
  };
}

/** Fills in the schedule's samples, one for each visit. */
export async function sweepInOneRun(
  context: LaunchContext,
  method: ChosenMethod,
  { holds, repeats, timeoutMs }: Schedule,
  command: readonly string[],
  { warmupMs = 0, untilExit, onProgress }: OneRunOptions & SweepOptions,
): Promise<MeasuredRuns> {
  const [ended, stop] = [new AbortController(), new AbortController()];
  let done = 0;
  const visitor = new Visitor({
    holds: holds.length,
    repeats,
    warmupMs,
    leaseMs: holds[0]!.request.leaseMs,
    ended: ended.signal,
    onVisit(place, round) {
      const total = Math.max(done + 1, Math.max(repeats, round + 1) * holds.length);
      const { units, request } = holds[place]!;
      onProgress?.({ done: done++, total, units, placement: curveName(request) });
    },
  });
  let visiting: Promise<void> | undefined;
  const [request, ...others] = holds.map((hold) => hold.request);
  const run = await runOnce(context, method, {
    command,
    request: request!,
    record: { others, onLaunch: visitor.onLaunch },
    output: 'capture',
    timeoutMs,
    stop: stop.signal,
    onRunning({ injection }) {
      visiting = visitor.run(injection!);
      visiting.then(
        () => untilExit || ended.signal.aborted || stop.abort(),
        () => stop.abort(),
      );
    },
    onExit: () => ended.abort(),
  });
  await visiting;

  const { phases } = visitor;
  const visitsOf = ({ points }: Phase): number => points[0]!.times.length;
  const phase = phases.toSorted((a, b) => visitsOf(a) - visitsOf(b)).at(-1);
  const { verdict, problem } = run.contention;
  const crashed = run.status !== 0 && !run.timedOut && !stop.signal.aborted && !context.signal?.aborted;
  const least = Math.min(LEAST_VISITS, repeats);
  if (verdict === 'failed' || crashed) {
    const note = verdict === 'failed' ? problem! : endingOf(run);
    holds[0]!.samples.push({ failure: 'error', note });
    return { runs: [] };
  }
  if (phase && phases.some((other) => other !== phase && visitsOf(other) > 0))
    context.warnings.add(
      'The program changed what it launches. The figures are of the stretch that had the most visits.',
    );

  const otherWork = phase && visitsOf(phase) > 0 && (await otherWorkWarning(phase));
  if (otherWork) context.warnings.add(otherWork);

  const runs = holds.flatMap((hold, place) => {
    const point = phase?.points[place];
    const { ever = [], last = [] } = run.kernels?.unitsOfHolds?.[place] ?? {};
    hold.ids = last;
    if (context.signal?.aborted && !point?.times.length) return [];
    const unfinished = context.signal?.aborted ? 'Too few visits were made.' : whyUnfinished(run, visitor);
    hold.samples.push(...samplesOf(point, least, unfinished));
    if (run.contention.overlapped) hold.samples.push({ doubt: 'Several processes used the GPU at once.' });
    return point?.times.length ? evidenceOf(run, hold, point, ever) : [];
  });
  if (!phase) return { runs };
  const { mix, launches, wallMs } = phase.cycle;
  const cycle = `${formatCount(Math.round(launches), 'launch', 'launches')} in ${formatDuration(wallMs)}`;
  return { runs, mix, findings: [`The figures are of a cycle that the program repeats: ${cycle}.`] };
}
