import { sweepCommand } from '@gpu/cotenant';
import { sweepKind } from '@gpu/report';
import { announceFallback } from '../device.js';
import { abortOnInterrupt } from '../interrupt.js';
import { timeoutMsOf } from '../options.js';
import { printDocument, warn } from '../output.js';
import { showProgress } from '../progress.js';
import { holdOptionsOf } from './cotenant-action.js';
import type { SweepFlags } from './cotenant.js';

export async function sweep(command: string[], flags: SweepFlags): Promise<void> {
  using interrupt = abortOnInterrupt();
  showProgress('Starting the driver');
  const result = await sweepCommand(command, {
    ...holdOptionsOf(flags),
    counts: flags.cus,
    placements: flags.placement,
    methods: flags.method,
    byKernel: flags.byKernel,
    oneRun: flags.oneRun,
    warmupMs: flags.warmup === undefined ? undefined : flags.warmup * 1000,
    untilExit: flags.untilExit,
    repeats: flags.repeats,
    metrics: flags.metric,
    better: flags.better,
    unit: flags.unit,
    timeoutMs: timeoutMsOf(flags),
    signal: interrupt.signal,
    onWarning: warn,
    onProgress: ({ done, total, units, placement }) =>
      showProgress(`[${done + 1}/${total}] ${units} units held, ${placement}`),
  });
  if (result.device) announceFallback(flags, result.device);
  const shownAlready = flags.format === 'text' && flags.output === undefined;
  if (!shownAlready) result.warnings?.forEach(warn);
  await printDocument(sweepKind, result, flags);
}
