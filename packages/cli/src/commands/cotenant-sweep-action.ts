import { sweepCommand } from '@gpu/cotenant';
import { sweepKind } from '@gpu/report';
import { announceFallback } from '../device.js';
import { abortOnInterrupt } from '../interrupt.js';
import { timeoutMsOf } from '../options.js';
import { note, printDocument } from '../output.js';
import { Progress } from '../progress.js';
import { holdOptionsOf } from './cotenant-action.js';
import type { SweepFlags } from './cotenant.js';

export async function sweep(command: string[], flags: SweepFlags): Promise<void> {
  using interrupt = abortOnInterrupt();
  using progress = new Progress();
  const said = new Set<string>();
  const warn = (warning: string): void => {
    progress.clear();
    if (!said.has(warning)) note(`warning: ${warning}`);
    said.add(warning);
  };
  progress.show('Starting the driver');
  const result = await sweepCommand(command, {
    ...holdOptionsOf(flags),
    counts: flags.cus,
    placements: flags.placement,
    repeats: flags.repeats,
    metrics: flags.metric,
    better: flags.better,
    unit: flags.unit,
    timeoutMs: timeoutMsOf(flags),
    signal: interrupt.signal,
    onWarning: warn,
    onProgress: ({ done, total, units, placement }) =>
      progress.show(`[${done + 1}/${total}] ${units} units held, ${placement}`),
  });
  progress.clear();
  if (result.device) announceFallback(flags, result.device);
  const shownAlready = flags.format === 'text' && flags.output === undefined;
  if (!shownAlready) result.warnings?.forEach(warn);
  await printDocument(sweepKind, result, flags);
}
