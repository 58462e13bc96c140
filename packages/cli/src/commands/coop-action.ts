import { coopKind, readScenario, runMode, runProbes, runScenario } from '@gpu/coop-streams';
import { InputError } from '@gpu/core';
import { openChosenDevice } from '../device.js';
import { timeoutMsOf } from '../options.js';
import { note, printDocument, warn } from '../output.js';
import { showProgress } from '../progress.js';
import type { CoopFlags } from './coop.js';

const DEFAULT_TIMEOUT_MS = 60_000;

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
    warn('--expect has an effect only with --mode least, where both cooperative launches fit.');
  }
  const scenario = file === undefined ? undefined : await readScenario(file);
  // It is not disposed of after an error, which would wait for a kernel that may never end.
  const device = await openChosenDevice(flags);
  showProgress(`Measuring on ${device.info.name}`);
  const settings = { repeats: flags.repeats, timeoutMs: timeoutMsOf(flags) ?? DEFAULT_TIMEOUT_MS };
  const report = await (scenario
    ? runScenario(device, scenario, settings)
    : flags.probe
      ? runProbes(device, flags.probe.flat(), settings)
      : runMode(device, flags.mode ?? 'half', { ...settings, expect: flags.expect }));

  const summary = report.results
    .flatMap(({ id, status, summary }) => (status === 'pass' ? [] : `${status}: ${id}: ${summary}`))
    .join('\n');
  // A scenario that was skipped has no trace to write.
  if (flags.format === 'trace' && !report.timeline) {
    note(summary);
    process.exitCode = coopKind.exitStatus(report);
  } else await printDocument(coopKind, report, flags, { summary });
  await device.dispose();
}
