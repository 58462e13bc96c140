import { randomUUID } from 'node:crypto';
import { accessSync, constants, mkdirSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  describeRun,
  holdUntilEnded,
  runContended,
  type ContendedRun,
  type LaunchEvent,
  type LaunchOptions,
} from '@gpu/cotenant';
import { formatDuration, renderJson, terminalSafe } from '@gpu/report';
import { announceFallback } from '../device.js';
import { abortOnInterrupt } from '../interrupt.js';
import { timeoutMsOf } from '../options.js';
import { emit, note } from '../output.js';
import { Status } from '../status.js';
import type { CotenantFlags, HoldFlags } from './cotenant.js';

/** The flags that a run and a sweep share, as the library takes them. */
export function holdOptionsOf(flags: HoldFlags): Omit<LaunchOptions, 'units' | 'placement' | 'onEvent'> {
  const { backend, fallback, load, maxOccupancy } = flags;
  return {
    backend,
    fallback,
    load,
    maxOccupancy,
    visibleDevices: flags.device,
    readyTimeoutMs: flags.wait * 1000,
    graceMs: flags.grace * 1000,
    leaseMs: flags.lease * 1000,
  };
}

function defaultLog(): string {
  try {
    const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'gpu-sdk');
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    return join(folder, 'cotenant.log');
  } catch {
    return join(tmpdir(), `gpu-cotenant-${randomUUID()}.log`);
  }
}

function statusOf({ status, timedOut, interrupted, contention }: ContendedRun): number {
  if (interrupted) return Status.interrupted;
  return timedOut || contention.verdict === 'failed' || contention.verdict === 'ended-early'
    ? Status.failed
    : status;
}

async function launch(command: string[], flags: CotenantFlags, signal: AbortSignal): Promise<number> {
  const units = flags.cus ?? flags.ids!.length;
  const log = flags.log ?? (units > 0 ? defaultLog() : undefined);
  // JSON on stdout must be alone there.
  const jsonOnStdout = flags.format === 'json' && (flags.output ?? '-') === '-';
  const say = jsonOnStdout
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
  };
  if (command.length === 0) {
    await holdUntilEnded(options);
    return Status.interrupted;
  }

  const timeoutMs = timeoutMsOf(flags);
  const run = await runContended(command, {
    ...options,
    timeoutMs,
    stdout: jsonOnStdout ? 'stderr' : 'inherit',
  });
  if (run.device) announceFallback(flags, run.device);
  const evidence = describeRun(run).join('\n');
  if (units > 0) note(evidence);
  if (run.timedOut) note(`ERROR: The command was ended after ${formatDuration(timeoutMs!)}.`);
  if (flags.format === 'json') await emit(renderJson(run), flags);
  else if (flags.output !== undefined) await emit(`${evidence}\n`, flags);
  return statusOf(run);
}

/** Errors have the words and statuses of `hipblaslt-cotenant`, since scripts rely on those. */
export async function cotenant(command: string[], flags: CotenantFlags): Promise<void> {
  using interrupt = abortOnInterrupt();
  try {
    process.exitCode = await launch(command, flags, interrupt.signal);
  } catch (error) {
    const { name, code, message } = error as NodeJS.ErrnoException;
    if (name !== 'GpuError' && name !== 'InputError') throw error;
    if (!interrupt.signal.aborted) note(`ERROR: ${message}`);
    const failure = code === 'invalid-argument' ? Status.usage : Status.failed;
    process.exitCode = interrupt.signal.aborted ? Status.interrupted : failure;
  }
}
