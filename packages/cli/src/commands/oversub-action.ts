import { formatNumber, formatSize, InputError } from '@gpu/core';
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
import { note, printDocument } from '../output.js';
import { Progress } from '../progress.js';
import type { OversubFlags, OversubSweepFlags } from './oversub-flags.js';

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
function follow(progress: Progress): (now: RunProgress, step: unknown, prefix?: string) => void {
  const warned = new Set<string>();
  let last: { step: unknown; atMs: number } | undefined;
  return (now, step, prefix = '') => {
    for (const warning of now.plan.warnings.filter((text) => !warned.has(text))) {
      warned.add(warning);
      progress.clear();
      note(`Warning: ${warning}`);
    }
    const line = prefix + describe(now);
    progress.show(line);
    if (last && last.step === step && performance.now() - last.atMs < LOG_EVERY_MS) return;
    last = { step, atMs: performance.now() };
    if (!process.stderr.isTTY) note(line);
  };
}

function startOptions(
  flags: OversubSweepFlags,
  progress: Progress,
): Pick<RunOptions, 'timeoutMs' | 'onDevice'> {
  if (flags.dryRun && flags.format === 'junit') {
    throw new InputError('invalid-argument', 'A plan has no verdict to write as junit.');
  }
  progress.show('Starting the driver');
  return {
    timeoutMs: timeoutMsOf(flags),
    onDevice(info) {
      progress.clear();
      announceFallback(flags, info);
    },
  };
}

export async function oversub(flags: OversubFlags): Promise<void> {
  using interrupt = abortOnInterrupt();
  using progress = new Progress();
  const options = { ...flags, ...startOptions(flags, progress), signal: interrupt.signal };
  if (flags.dryRun) return await printDocument(planKind, planDocument(await planOversub(options)), flags);
  const show = follow(progress);
  const run = await runOversub({ ...options, onProgress: (now) => show(now, now.phase) });
  progress.clear();
  await printDocument(runKind, run, flags);
}

export async function sweep(flags: OversubSweepFlags): Promise<void> {
  using interrupt = abortOnInterrupt();
  using progress = new Progress();
  const options = { ...flags, ...startOptions(flags, progress), signal: interrupt.signal };
  if (flags.dryRun) return await printDocument(planKind, planDocument(await planSweep(options)), flags);
  const show = follow(progress);
  const result = await sweepOversub({
    ...options,
    onProgress: (now) => show(now, now.point, `[${now.point + 1}/${now.points}] `),
  });
  progress.clear();
  await printDocument(sweepKind, result, flags);
}
