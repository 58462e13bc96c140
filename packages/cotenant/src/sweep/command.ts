import { invalid, requireTimeout } from '@gpu/core';
import type { Sweep } from '@gpu/report';
import { checkedCommand } from '@gpu/inject';
import { explainLosses, type KernelDetails, type MeasuredPoint } from '../kernels/causes.js';
import { LAUNCHES_OF_MIX } from '../kernels/cycle.js';
import { cliffFindings, stallFindings } from '../kernels/findings.js';
import { pointTable } from '../kernels/tables.js';
import { timeOfSameRun, timeOfSameWork, type KernelTimes, type MixTime } from '../kernels/times.js';
import { runOnce } from '../launch/run-once.js';
import { chooseMethod } from '../launch/choose.js';
import { OWN_EMULATOR } from '../launch/describe.js';
import { LaunchContext, type ProcessOptions } from '../launch/context.js';
import type { ChosenMethod } from '../launch/method.js';
import { FigureReader, metricOf, type Metric } from './metric.js';
import { ONE_RUN_REPEATS, sweepInOneRun, type OneRunOptions } from './one-run.js';
import { evidenceOf, lostRun, wallTimeWarning, type MeasuredRuns, type SweepRun } from './runs.js';
import {
  curveName,
  planSchedule,
  runSchedule,
  withRounding,
  type Sample,
  type Schedule,
  type ScheduledHold,
  type SweepOptions,
} from './schedule.js';
import { sweepDocument } from './summary.js';

/** What {@link sweepCommand} takes. */
export interface CommandSweepOptions extends SweepOptions, Omit<ProcessOptions, 'log'>, OneRunOptions {
  /**
   * Each takes a figure from the last match on stdout, or with none there on stderr: its named or first group.
   * With none, the figure is wall time, or kernel time where kernels are recorded.
   */
  readonly metrics?: readonly (string | RegExp)[];
  /** Records each run's kernels, and says which of them the lost time went to. */
  readonly byKernel?: boolean;
  /** Does that in one run, whose hold changes as it goes. `repeats` is then the fewest visits to a point, 5 by default. */
  readonly oneRun?: boolean;
}

/** What a sweep over a command stores beside its figures. The kernels are there if they were recorded. */
export interface SweepDetails extends Partial<KernelDetails> {
  runs: SweepRun[];
}

const OTHER_KERNELS = 'It launched other kernels than at the baseline, so only the whole runs compare.';
const OTHER_WORK =
  'It made another mix of calls than at the baseline, so kernel times do not compare. Give it a fixed amount of work, or use --metric or --one-run.';

function checkOptions(options: CommandSweepOptions, metrics: readonly Metric[]): void {
  const { oneRun, methods, warmupMs, untilExit } = options;
  if (metrics.length === 0 && (options.better === 'higher' || options.unit !== undefined)) {
    throw invalid('metrics', 'given where better or unit is', options.metrics);
  }
  if (oneRun && metrics.length > 0)
    throw invalid('metrics', 'left out in one run, whose output belongs to no one point', options.metrics);
  if (oneRun && methods?.includes('partition'))
    throw invalid(
      'methods',
      "hold in one run, since a program's partition cannot change as it runs",
      methods,
    );
  if (!oneRun && (warmupMs !== undefined || untilExit))
    throw invalid('oneRun', 'set where warmupMs or untilExit is', oneRun);
  if (warmupMs !== undefined) requireTimeout('warmupMs', warmupMs, 0);
}

/** Runs the program once for each point and repeat. The first baseline gives the mix of calls that all are weighed by. */
async function sweepInManyRuns(
  context: LaunchContext,
  method: ChosenMethod,
  schedule: Schedule,
  {
    command,
    metrics,
    options,
  }: { command: readonly string[]; metrics: readonly Metric[]; options: CommandSweepOptions },
): Promise<MeasuredRuns> {
  const runs: SweepRun[] = [];
  let mix: KernelTimes | undefined;
  await runSchedule(schedule, options, async (hold): Promise<Sample> => {
    const reader = new FigureReader(metrics);
    const run = await runOnce(context, method, {
      command,
      request: hold.request,
      record: options.byKernel ? {} : undefined,
      output: 'capture',
      onOutput: reader.add,
      timeoutMs: schedule.timeoutMs,
    });
    const { contention, wallMs, kernels: recorded } = run;
    if (!options.signal?.aborted) runs.push({ ...contention, wallMs });
    hold.ids = recorded?.unitsOfHolds?.[0]?.last ?? contention.units;
    const lost = lostRun(run);
    if (lost) return lost;
    const figures = metrics.length > 0 ? reader.figures(context.warnings.add) : undefined;
    if (!recorded) return { figures: figures ?? [wallMs], doubt: contention.problem };

    if (hold.units === 0 && !recorded.doubt) mix ??= recorded.times;
    const sameMix = mix && timeOfSameRun(mix, recorded.times);
    const kernels = recorded.doubt ? undefined : (sameMix ?? (mix && timeOfSameWork(mix, recorded.times)));
    const why =
      recorded.doubt ?? (!mix ? 'The baseline has no kernel times.' : kernels ? OTHER_KERNELS : OTHER_WORK);
    const note = sameMix && kernels ? undefined : why;
    if (!figures && !kernels) return { doubt: contention.problem ?? why };
    return { figures: figures ?? [kernels!.totalMs], doubt: contention.problem, note, kernels };
  });
  return { runs, mix };
}

/** The kernel times of a point, unless any of its runs is in doubt. */
function kernelRuns({ samples }: ScheduledHold): MixTime[] {
  if (samples.some((sample) => 'failure' in sample || ('doubt' in sample && sample.doubt))) return [];
  return samples.flatMap((sample) => ('figures' in sample && sample.kernels) || []);
}

/** Runs a program at each count, and at a baseline under the same holder or injection. Its output is not shown. */
export async function sweepCommand(
  command: readonly string[],
  options: CommandSweepOptions,
): Promise<Sweep<SweepDetails>> {
  const startedAt = new Date();
  const [program] = checkedCommand(command);
  const planned = planSchedule(options, options?.oneRun ? ONE_RUN_REPEATS : undefined);
  const metrics = (options.metrics ?? []).map(metricOf);
  checkOptions(options, metrics);
  await using context = new LaunchContext(options);
  const requests = planned.holds.map(({ request }) => request);
  const record = options.oneRun ? 'one-run' : options.byKernel ? 'each-run' : undefined;
  const method = await chooseMethod(context, { requests, program, record });
  const schedule = withRounding(planned, method.rounded);
  const device = method.device!;

  const {
    runs,
    mix,
    findings: scope = [],
  } = options.oneRun
    ? await sweepInOneRun(context, method, schedule, command, options)
    : await sweepInManyRuns(context, method, schedule, { command, metrics, options });
  const launcherOnly = runs.some(
    (run) => run.method === 'separate-process' && (run.requested > 0 || runs.length === 1),
  );
  const sweep = sweepDocument(schedule, {
    startedAt,
    device,
    options,
    metrics: metrics.map(({ name }) => name),
    timeLabel: record && `kernel time${options.oneRun ? ` of ${LAUNCHES_OF_MIX} launches` : ''}`,
    settings: {
      command: command.join(' '),
      ...(record && { 'kernels recorded in': record.replace('-', ' ') }),
    },
    warnings: [
      ...context.warnings.all,
      ...(device.privateToProcess && launcherOnly ? [OWN_EMULATOR] : []),
      ...(metrics.length === 0 && !record ? wallTimeWarning(runs) : []),
    ],
  });
  const [baseline, ...held] = schedule.holds.map((hold): MeasuredPoint => ({
    curve: curveName(hold.request),
    units: hold.units,
    ids: hold.ids ?? [],
    runs: kernelRuns(hold),
  }));
  if (!mix || baseline!.runs.length === 0) return { ...sweep, evidence: evidenceOf(runs), details: { runs } };

  // Blocks that share their units take no known part of the device.
  const model = { info: device, groups: (options.maxOccupancy ?? 1) > 1 ? undefined : method.groups };
  const measured = held.filter((point) => point.runs.length > 0);
  const kernels = await explainLosses(mix, baseline!.runs, measured, model);
  const findings = cliffFindings(kernels, { ...model, clusterSize: context.clusterSize });
  const failed = held.filter((_, at) =>
    schedule.holds[at + 1]!.samples.some((sample) => 'failure' in sample),
  );
  const stalls = failed.flatMap((point) => stallFindings(point, kernels.kernels, model));
  return {
    ...sweep,
    findings: [...scope, ...sweep.findings!, ...findings, ...stalls],
    evidence: [...kernels.points.map((point) => pointTable(point, kernels.kernels)), ...evidenceOf(runs)],
    details: { runs, ...kernels },
  };
}
