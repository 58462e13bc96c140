import { deviceRecord, provenance } from '@gpu/check';
import { GpuError } from '@gpu/hip-native';
import { invalid, requireInteger, requireOneOf, requireTimeout, within } from '@gpu/core';
import { checkedCommand } from '@gpu/inject';
import { holdRequest, type HoldOptions, type Method } from '../hold/request.js';
import { runOnce } from './run-once.js';
import { chooseMethod } from './choose.js';
import type { ChosenMethod } from './method.js';
import type { ContendedRun } from './contention.js';
import { LaunchContext, type ProcessOptions } from './context.js';

/** A step of a launch. `ready` has the line that the log got, and comes only from {@link holdUntilEnded}. */
export type LaunchEvent = { type: 'launching' } | { type: 'running' } | { type: 'ready'; line: string };

/** A hold that other processes feel. */
export interface LaunchOptions extends HoldOptions, ProcessOptions {
  /** Someone else's holder, for AMD. It gets the count as its argument, and prints `READY`. */
  readonly binary?: string;
  readonly onEvent?: (event: LaunchEvent) => void;
}

/** What {@link runContended} takes. With 0 `units` the command runs alone, and no GPU is needed. */
export interface RunOptions extends LaunchOptions {
  /** With `partition`, the program gets a green context on NVIDIA and a CU mask on AMD. The default is `hold`. */
  readonly method?: Method;
  /** Ends the program after this long. By default it has no limit. */
  readonly timeoutMs?: number;
  /** With `stderr`, the program's stdout goes there too. */
  readonly stdout?: 'inherit' | 'stderr';
}

const NO_HOLD: ChosenMethod = {
  device: undefined,
  begin: () =>
    Promise.resolve({ finish: () => Promise.resolve({ method: 'none', units: [], heldMs: 0, gpuMs: 0 }) }),
};

/**
 * Runs a program, with no shell, while units are held: from a separate process on AMD, and from inside it on
 * NVIDIA. It finds the number of free units in `GPU_SDK_FREE_UNITS`, and those that a library should plan for in
 * `GPU_SDK_USABLE_UNITS`. Nothing that it starts outlives this call.
 */
export async function runContended(command: readonly string[], options: RunOptions): Promise<ContendedRun> {
  const startedAt = new Date();
  const [program] = checkedCommand(command);
  const request = holdRequest(options, options?.method);
  if (request.method === 'partition' && options.binary !== undefined)
    throw invalid('method', "hold where someone else's holder is given", request.method);
  const output = requireOneOf('stdout', options.stdout ?? 'inherit', ['inherit', 'stderr']);
  const { timeoutMs, onEvent } = options;
  if (timeoutMs !== undefined) requireTimeout('timeoutMs', timeoutMs);

  const holds = request.units > 0;
  await using context = new LaunchContext(holds ? options : { ...options, log: undefined });
  const method = holds
    ? await chooseMethod(context, { requests: [request], program, binary: options.binary })
    : NO_HOLD;
  if (holds) onEvent?.({ type: 'launching' });
  const onRunning = (): void => onEvent?.({ type: 'running' });
  const { status, wallMs, timedOut, contention } = await runOnce(context, method, {
    command,
    request,
    output,
    timeoutMs,
    onRunning,
  });
  return {
    schemaVersion: 1,
    kind: 'cotenant-run',
    ...provenance(startedAt),
    command,
    status,
    wallMs,
    timedOut,
    interrupted: options.signal?.aborted ?? false,
    device: method.device ? deviceRecord(method.device) : null,
    contended: contention.verdict === 'contended',
    contention,
  };
}

/** Holds units of an AMD GPU from a separate process until `signal` fires. It throws if the hold ends sooner. */
export async function holdUntilEnded(options: LaunchOptions): Promise<void> {
  const request = holdRequest(options);
  requireInteger('units', request.units, 1);
  await using context = new LaunchContext(options);
  const method = await chooseMethod(context, { requests: [request], binary: options.binary });
  options.onEvent?.({ type: 'launching' });
  const hold = await method.begin(request);
  options.onEvent?.({ type: 'ready', line: hold.readyLine! });
  await within(new Promise(() => {}), undefined, options.signal, hold.lost);
  const { endedEarly } = await hold.finish();
  if (endedEarly && !options.signal?.aborted)
    throw new GpuError('driver-error', `The hold ended early. ${endedEarly}`);
}
