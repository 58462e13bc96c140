import { readScenario, renderCoop, runMode, runProbes, runScenario } from '@gpu/coop-streams';
import { exitStatus, InputError } from '@gpu/report';
import { openChosenDevice } from '../device.js';
import { timeoutMsOf } from '../options.js';
import { emit, note, textOptions } from '../output.js';
import { Progress } from '../progress.js';
import type { CoopFlags } from './coop.js';

const defaultTimeoutMs = 60_000;

function refuseConflicts(file: string | undefined, flags: CoopFlags): void {
  const other = (['mode', 'expect', 'probe'] as const).find((flag) => flags[flag]);
  if (file !== undefined && other) {
    throw new InputError('invalid-argument', `--${other} cannot be used with a scenario file`);
  }
  if (flags.probe && flags.format === 'trace') {
    throw new InputError('invalid-argument', '--format trace needs a scenario; --probe has no timeline');
  }
}

export async function coop(file: string | undefined, flags: CoopFlags): Promise<void> {
  refuseConflicts(file, flags);
  if (flags.expect && flags.mode !== 'least') {
    note('warning: --expect has an effect only with --mode least, where both cooperative launches fit.');
  }
  const scenario = file === undefined ? undefined : await readScenario(file);
  using progress = new Progress();
  // It is not disposed of after an error, which would wait for a kernel that may never end.
  const device = await openChosenDevice(flags);
  progress.show(`Measuring on ${device.info.name}`);
  const settings = { repeats: flags.repeats, timeoutMs: timeoutMsOf(flags) ?? defaultTimeoutMs };
  const report = await (scenario
    ? runScenario(device, scenario, settings)
    : flags.probe
      ? runProbes(device, flags.probe.flat(), settings)
      : runMode(device, flags.mode ?? 'half', { ...settings, expect: flags.expect }));
  progress.clear();

  // These formats have no place for a verdict, a file hides it, and a skipped scenario has no trace at all.
  const { id, status, summary } = report.results[0]!;
  const unseen = flags.format === 'trace' || flags.format === 'csv' || (flags.output ?? '-') !== '-';
  if (status !== 'pass' && unseen) note(`${status}: ${id}: ${summary}`);
  if (report.timeline || flags.format !== 'trace') {
    await emit(renderCoop(report, flags.format, textOptions(flags)), flags);
  }
  process.exitCode = exitStatus(report);
  await device.dispose();
}
