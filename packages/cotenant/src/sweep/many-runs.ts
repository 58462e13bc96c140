/** A sweep that starts the program anew for each point and repeat. */
import { timeOfSameRun, timeOfSameWork, type KernelTimes } from '../kernels/times.js';
import type { LaunchContext } from '../launch/context.js';
import type { ChosenMethod } from '../launch/method.js';
import { runOnce } from '../launch/run-once.js';
import { FigureReader, type Metric } from './metric.js';
import { lostRun, type MeasuredRuns, type SweepRun } from './runs.js';
import { runSchedule, type Sample, type Schedule, type SweepOptions } from './schedule.js';

const OTHER_KERNELS = 'It launched other kernels than at the baseline, so only the whole runs compare.';
const OTHER_WORK =
  'It made another mix of calls than at the baseline, so kernel times do not compare. Give it a fixed amount of work, or use --metric or --one-run.';

/** Fills in the schedule's samples. The first baseline gives the mix of calls that all are weighed by. */
export async function sweepInManyRuns(
  context: LaunchContext,
  method: ChosenMethod,
  schedule: Schedule,
  command: readonly string[],
  metrics: readonly Metric[],
  options: SweepOptions & { readonly byKernel?: boolean },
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
