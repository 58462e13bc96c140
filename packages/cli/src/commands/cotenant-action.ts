import { randomUUID } from 'node:crypto';
import { accessSync, constants } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { firstCause, formatDuration, SdkError } from '@gpu/core';
import { cacheFolder, makeFolder, refuseToOverwrite } from '@gpu/core/files';
import {
  describeRun,
  holdUntilEnded,
  runContended,
  runKind,
  type LaunchEvent,
  type LaunchOptions,
} from '@gpu/cotenant';
import { renderDocument, terminalSafe } from '@gpu/report';
import { announceFallback } from '../device.js';
import { abortOnInterrupt } from '../interrupt.js';
import { timeoutMsOf } from '../options.js';
import { emit, note } from '../output.js';
import { EXIT } from '../status.js';
import type { CotenantFlags, HoldFlags } from './cotenant.js';

/** The flags that a run and a sweep share, as the library takes them. */
export function holdOptionsOf(flags: HoldFlags): Omit<LaunchOptions, 'units' | 'placement' | 'onEvent'> {
  const { backend, fallback, load, maxOccupancy, clusterSize } = flags;
  return {
    backend,
    fallback,
    load,
    maxOccupancy,
    clusterSize,
    visibleDevices: flags.device,
    readyTimeoutMs: flags.wait * 1000,
    graceMs: flags.grace * 1000,
    leaseMs: flags.lease * 1000,
  };
}

/** A user with no home folder to write to gets a log in the temporary folder. */
function defaultLog(): string {
  try {
    const folder = cacheFolder();
    makeFolder(folder);
    accessSync(folder, constants.W_OK);
    return join(folder, 'cotenant.log');
  } catch {
    return join(tmpdir(), `gpu-cotenant-${randomUUID()}.log`);
  }
}

async function launch(command: string[], flags: CotenantFlags, signal: AbortSignal): Promise<number> {
  const units = flags.cus ?? flags.ids!.length;
  const log = flags.log ?? (units > 0 ? defaultLog() : undefined);
  refuseToOverwrite(log, [command[0] ?? [], flags.binary ?? []].flat());
  // A document on stdout must be alone there.
  const documentOnStdout = flags.format !== 'text' && (flags.output ?? '-') === '-';
  const say = documentOnStdout
    ? note
    : (line: string): void => void process.stdout.write(`${terminalSafe(line)}\n`);
  const onEvent = (event: LaunchEvent): void => {
    if (event.type === 'ready') note(event.line);
    else if (event.type === 'launching') say(`launching cotenant on ${units} CUs (log: ${log})`);
    else say(`running${units > 0 ? '' : ' uncontended (no cotenant)'}: ${command.join(' ')}`);
  };
  const options = {
    ...holdOptionsOf(flags),
    units,
    placement: flags.ids ?? flags.placement,
    binary: flags.binary,
    log,
    signal,
    onEvent,
    onWarning: (warning: string) => note(`WARNING: ${warning}`),
  };
  if (command.length === 0) {
    await holdUntilEnded(options);
    return EXIT.interrupted;
  }

  const timeoutMs = timeoutMsOf(flags);
  const run = await runContended(command, {
    ...options,
    method: flags.method,
    timeoutMs,
    stdout: documentOnStdout ? 'stderr' : 'inherit',
  });
  if (run.device) announceFallback(flags, run.device);
  const evidence = describeRun(run).join('\n');
  if (units > 0) note(evidence);
  if (run.timedOut) note(`ERROR: The command was ended after ${formatDuration(timeoutMs!)}.`);
  if (flags.format !== 'text') await emit(renderDocument(runKind, run, flags.format), flags);
  else if (flags.output !== undefined) await emit(`${evidence}\n`, flags);
  return runKind.exitStatus(run);
}

/** Errors have the words and statuses of `hipblaslt-cotenant`, since scripts rely on those. */
export async function cotenant(command: string[], flags: CotenantFlags): Promise<void> {
  using interrupt = abortOnInterrupt();
  try {
    process.exitCode = await launch(command, flags, interrupt.signal);
  } catch (thrown) {
    const error = firstCause(thrown);
    if (!(error instanceof SdkError)) throw error;
    if (!interrupt.signal.aborted) note(`ERROR: ${error.message}`);
    const failure = ['invalid-argument', 'output-is-input'].includes(error.code) ? EXIT.usage : EXIT.failed;
    process.exitCode = interrupt.signal.aborted ? EXIT.interrupted : failure;
  }
}
