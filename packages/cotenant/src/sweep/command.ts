import { invalid, requireTimeout } from '@gpu/core';
import type { Sweep } from '@gpu/report';
import { checkedCommand } from '@gpu/inject';
import type { KernelDetails } from '../kernels/causes.js';
import { LAUNCHES_OF_MIX } from '../kernels/cycle.js';
import { chooseMethod } from '../launch/choose.js';
import { OWN_EMULATOR } from '../launch/describe.js';
import { LaunchContext, type ProcessOptions } from '../launch/context.js';
import { kernelParts } from './by-kernel.js';
import { sweepInManyRuns } from './many-runs.js';
import { metricOf, type Metric } from './metric.js';
import { ONE_RUN_REPEATS, sweepInOneRun, type OneRunOptions } from './one-run.js';
import { evidenceOf, wallTimeWarning, type SweepRun } from './runs.js';
import { planSchedule, withRounding, type SweepOptions } from './schedule.js';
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

  const { runs, mix, findings } = options.oneRun
    ? await sweepInOneRun(context, method, schedule, command, options)
    : await sweepInManyRuns(context, method, schedule, command, metrics, options);
  const launcherOnly = !record && (options.methods?.includes('hold') ?? true);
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
  // Blocks that share their units take no known part of the device.
  const groups = (options.maxOccupancy ?? 1) > 1 ? undefined : method.groups;
  const kernels =
    mix && (await kernelParts(schedule, mix, { info: device, groups, clusterSize: context.clusterSize }));
  return {
    ...sweep,
    findings: [findings, sweep.findings, kernels?.findings].flatMap((some) => some ?? []),
    evidence: [...(kernels?.evidence ?? []), ...evidenceOf(runs)],
    details: { runs, ...kernels?.details },
  };
}
