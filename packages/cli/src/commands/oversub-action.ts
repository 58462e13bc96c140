import { formatNumber, formatSize } from '@gpu/core';
import {
  planDocument,
  planKind,
  planOversub,
  planSweep,
  runKind,
  runOversub,
  sweepOversub,
  type RunOptions,
  type RunProgress,
} from '@gpu/hmm-oversub';
import { sweepKind } from '@gpu/report';
import { announceFallback } from '../device.js';
import { abortOnInterrupt } from '../interrupt.js';
import { timeoutMsOf } from '../options.js';
import { note, printDocument, warn } from '../output.js';
import { showProgress } from '../progress.js';
import type { OversubFlags, OversubSweepFlags } from './oversub.js';

const LOG_EVERY_MS = 5000;

function describe({ plan, phase, pass, doneBytes, throughput }: RunProgress): string {
  const step = pass === undefined ? phase : `pass ${pass + 1} of ${plan.workload.passes}`;
  const done = doneBytes > 0 ? `${Math.floor((100 * doneBytes) / plan.totalBytes)}% of ` : '';
  const rate = throughput === undefined ? '' : `, ${formatNumber(throughput, 3)} GB/s`;
  return `${plan.workload.strategy}: ${step}, ${done}${formatSize(plan.totalBytes)}${rate}`;
}

/**
 * Shows a plan's warnings before its kernels start, and then its progress. A log, such as a batch job's, gets a
 * line for each new `step` and every few seconds.
 */
function follow(): (now: RunProgress, step: unknown, prefix?: string) => void {
  let last: { step: unknown; atMs: number } | undefined;
  return (now, step, prefix = '') => {
    now.plan.warnings.forEach(warn);
    const line = prefix + describe(now);
    if (process.stderr.isTTY) return showProgress(line);
    if (last && last.step === step && performance.now() - last.atMs < LOG_EVERY_MS) return;
    last = { step, atMs: performance.now() };
    note(line);
  };
}

function start(
  flags: OversubSweepFlags,
  signal: AbortSignal,
): Pick<RunOptions, 'timeoutMs' | 'signal' | 'onDevice'> {
  showProgress('Starting the driver');
  return { timeoutMs: timeoutMsOf(flags), signal, onDevice: (info) => announceFallback(flags, info) };
}

export async function oversub(flags: OversubFlags): Promise<void> {
  using interrupt = abortOnInterrupt();
  const options = { ...flags, ...start(flags, interrupt.signal) };
  if (flags.dryRun) return await printDocument(planKind, planDocument(await planOversub(options)), flags);
  const show = follow();
  const run = await runOversub({ ...options, onProgress: (now) => show(now, now.phase) });
  await printDocument(runKind, run, flags);
}

export async function sweep(flags: OversubSweepFlags): Promise<void> {
  using interrupt = abortOnInterrupt();
  const options = { ...flags, ...start(flags, interrupt.signal) };
  if (flags.dryRun) return await printDocument(planKind, planDocument(await planSweep(options)), flags);
  const show = follow();
  const result = await sweepOversub({
    ...options,
    onProgress: (now) => show(now, now.point, `[${now.point + 1}/${now.points}] `),
  });
  await printDocument(sweepKind, result, flags);
}
