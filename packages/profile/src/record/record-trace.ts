import { existsSync } from 'node:fs';
import { GpuError, requireNumber, requireObject, requireOneOf, requireTimeout } from '@gpu/core';
import { backends, childEnvironment, type Backend } from '@gpu/hip-native';
import { checkedCommand, runProgram, Supervisor } from '@gpu/inject';
import type { Trace } from '../trace.js';
import { injectedRecorder } from './injected.js';
import type { Recorder, RecorderOptions } from './recorder.js';
import { rocprofRecorder } from './rocprof.js';

/** What {@link recordTrace} takes beside the command. */
export interface RecordOptions {
  /**
   * The runtime that the program uses, which it also finds in `GPU_SDK_BACKEND`. The default is that variable, or else
   * `hip` on a machine that has only AMD's driver.
   */
  readonly backend?: Backend;
  /** The program's environment. The default is this process's. */
  readonly env?: NodeJS.ProcessEnv;
  /** Leaves out the launches that start within this time of the first. */
  readonly warmupMs?: number;
  /** With `stderr`, the program's stdout goes there too. */
  readonly stdout?: 'inherit' | 'stderr';
  /** Ends the program after this long. By default it has no limit. */
  readonly timeoutMs?: number;
  /** Ends the program. What was recorded until then is still returned. */
  readonly signal?: AbortSignal;
}

/** What a program launched, and how it ended. */
export interface Recording {
  readonly trace: Trace;
  /** As a shell gives it: 128 plus the number of a signal that ended it. */
  readonly status: number;
  /** The signal that ended it, if one did. */
  readonly signal?: NodeJS.Signals;
  readonly timedOut: boolean;
  /** Why the trace has no rows, and what to try. It is absent if the trace has some. */
  readonly problem?: string;
}

/** Beside an NVIDIA card, an AMD device is usually the processor's own graphics. */
function isAmdMachine(): boolean {
  return existsSync('/dev/kfd') && !existsSync('/dev/nvidiactl');
}

/**
 * The recorder of one run, for a caller that runs the program itself. On AMD that is rocprofv3, and otherwise the
 * injected library.
 */
export async function prepareRecorder(
  supervisor: Supervisor,
  options: RecorderOptions & { readonly onAmd: boolean },
): Promise<Recorder> {
  return options.onAmd ? rocprofRecorder(supervisor, options) : injectedRecorder(supervisor, options);
}

/**
 * Runs a program, with no shell, and sums the kernel launches of it and its children. It has this process's input and
 * output. Nothing that it starts outlives this call, and a crash keeps what was recorded.
 */
export async function recordTrace(
  command: readonly string[],
  options: RecordOptions = {},
): Promise<Recording> {
  checkedCommand(command);
  const { timeoutMs, signal } = requireObject('options', options);
  const output = requireOneOf('stdout', options.stdout ?? 'inherit', ['inherit', 'stderr']);
  const warmupMs = requireNumber('warmupMs', options.warmupMs ?? 0, 0);
  if (timeoutMs !== undefined) requireTimeout('timeoutMs', timeoutMs);
  const env = childEnvironment(options.env);
  if (options.backend !== undefined) env.GPU_SDK_BACKEND = requireOneOf('backend', options.backend, backends);
  const backend = env.GPU_SDK_BACKEND && requireOneOf('GPU_SDK_BACKEND', env.GPU_SDK_BACKEND, backends);
  if (signal?.aborted) throw new GpuError('aborted', 'The run was interrupted.', { cause: signal.reason });

  await using supervisor = new Supervisor();
  const onAmd = backend ? backend === 'hip' : isAmdMachine();
  const recorder = await prepareRecorder(supervisor, { command, env, warmupMs, signal, onAmd });
  const ended = await runProgram(supervisor, recorder.command, {
    env: recorder.env,
    graceMs: recorder.graceMs,
    output,
    timeoutMs,
    signals: [signal],
  });
  const { format, whyEmpty, ...found } = await recorder.finish();

  const how = ended.signal ? `on ${ended.signal}` : `with status ${ended.status}`;
  const ending = ended.status === 0 ? [] : [`The program ended ${how}.`];
  return {
    trace: { sources: [{ command: [...command], format }], ...found, notes: [...ending, ...found.notes] },
    status: ended.status,
    ...(ended.signal && { signal: ended.signal }),
    timedOut: ended.timedOut,
    ...(found.rows.length === 0 && { problem: [...ending, whyEmpty].join(' ') }),
  };
}
