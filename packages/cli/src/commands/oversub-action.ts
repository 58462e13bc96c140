import {
  planOversub,
  planSweep,
  renderPlan,
  renderRun,
  runOversub,
  sweepOversub,
  type RunProgress,
} from '@gpu/hmm-oversub';
import { exitStatus, formatNumber, formatSize, InputError, renderSweep, sweepExitStatus } from '@gpu/report';
import { announceFallback } from '../device.js';
import { abortOnInterrupt } from '../interrupt.js';
import { timeoutMsOf, type BackendFlags } from '../options.js';
import { conclude, emit, note, textOptions } from '../output.js';
import { Progress } from '../progress.js';
import { Status } from '../status.js';
import type { OversubFlags, OversubSweepFlags } from './oversub.js';

function describe({ plan, phase, pass, doneBytes, throughput }: RunProgress): string {
  const step = pass === undefined ? phase : `pass ${pass + 1} of ${plan.workload.passes}`;
  const done = doneBytes > 0 ? `${Math.floor((100 * doneBytes) / plan.totalBytes)}% of ` : '';
  const rate = throughput === undefined ? '' : `, ${formatNumber(throughput, 3)} GB/s`;
  return `${plan.workload.strategy}: ${step}, ${done}${formatSize(plan.totalBytes)}${rate}`;
}

const logEveryMs = 5000;

/** Shows progress. A log, such as a batch job's, gets a line for each new `stage` and every few seconds. */
function follow(
  flags: BackendFlags,
  progress: Progress,
): (now: RunProgress, stage: unknown, prefix?: string) => void {
  let last: { stage: unknown; atMs: number } | undefined;
  return (now, stage, prefix = '') => {
    if (!last) {
      progress.clear();
      announceFallback(flags, now.plan.survey.info);
    }
    const line = prefix + describe(now);
    progress.show(line);
    if (last && last.stage === stage && performance.now() - last.atMs < logEveryMs) return;
    last = { stage, atMs: performance.now() };
    if (!process.stderr.isTTY) note(line);
  };
}

export async function oversub(flags: OversubFlags): Promise<void> {
  using interrupt = abortOnInterrupt();
  using progress = new Progress();
  const { format } = flags;
  const options = { ...flags, timeoutMs: timeoutMsOf(flags), signal: interrupt.signal };
  progress.show('Starting the driver');
  if (flags.dryRun) {
    if (format === 'junit')
      throw new InputError('invalid-argument', 'A plan has no verdict to write as junit.');
    const plan = await planOversub(options);
    progress.clear();
    announceFallback(flags, plan.survey.info);
    return emit(renderPlan(plan, format, textOptions(flags)), flags);
  }
  const show = follow(flags, progress);
  const run = await runOversub({ ...options, onProgress: (now) => show(now, now.phase) });
  progress.clear();
  const status = interrupt.signal.aborted ? Status.interrupted : exitStatus(run);
  await conclude((as, text) => renderRun(run, as, text), { ...flags, format }, status);
}

export async function sweep(flags: OversubSweepFlags): Promise<void> {
  using interrupt = abortOnInterrupt();
  using progress = new Progress();
  const options = { ...flags, timeoutMs: timeoutMsOf(flags), signal: interrupt.signal };
  progress.show('Starting the driver');
  if (flags.dryRun) {
    const points = await planSweep(options);
    progress.clear();
    announceFallback(flags, points.find(({ plan }) => plan)!.plan!.survey.info);
    return emit(renderPlan(points, flags.format, textOptions(flags)), flags);
  }
  const show = follow(flags, progress);
  const result = await sweepOversub({
    ...options,
    onProgress: (now) => show(now, now.point, `[${now.point + 1}/${now.points}] `),
  });
  progress.clear();
  const status = result.interrupted ? Status.interrupted : sweepExitStatus(result);
  await conclude((format, text) => renderSweep(result, format, text), flags, status);
}
