import { CommanderError } from 'commander';

/** The statuses that do not follow from a report. `exitStatus` of `@gpu/report` gives those that do. */
export const Status = { failed: 1, usage: 2, noDevice: 3, interrupted: 130 } as const;

const statusByGpuErrorCode: Record<string, number> = {
  'invalid-argument': Status.usage,
  'managed-forbidden': Status.usage,
  'no-addon': Status.noDevice,
  'no-device': Status.noDevice,
  aborted: Status.interrupted,
};

/** Prints an error that ended a command, and gives the exit status for it. */
export async function statusOfError(thrown: unknown): Promise<number> {
  // Commander has printed its own: help, the version, or a mistake in the flags.
  if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? 0 : Status.usage;
  const [{ note }, { firstCause }] = await Promise.all([import('./output.js'), import('@gpu/report')]);
  const error = firstCause(thrown);
  // Errors are told apart by name, so that no package is loaded only to report one.
  const { name, code = '', message, stack } = Object(error) as Partial<NodeJS.ErrnoException>;
  if (name !== 'InputError' && name !== 'GpuError') {
    note(`error: ${stack ?? String(error)}`);
    return Status.failed;
  }
  note(`error [${code}]: ${message}`);
  return name === 'InputError' ? Status.usage : (statusByGpuErrorCode[code] ?? Status.failed);
}
