import type { BackendOptions } from '@gpu/hip-native';
import { invalid, requireNumber } from '@gpu/report';
import { Supervisor } from '../process/supervisor.js';
import type { LaunchContext } from './method.js';
import { Log } from './log.js';

/** Where a program and its hold run. */
export interface ProcessOptions extends Pick<BackendOptions, 'backend' | 'fallback'> {
  /** The value of `HIP_VISIBLE_DEVICES` and `CUDA_VISIBLE_DEVICES` for both. The first visible device is held. */
  readonly visibleDevices?: string;
  /** The default is this process's. */
  readonly env?: NodeJS.ProcessEnv;
  /** A file that is emptied, and gets a line with `READY` once all blocks are resident. */
  readonly log?: string;
  /** A pause after that. */
  readonly graceMs?: number;
  /** Ends the program and the hold. */
  readonly signal?: AbortSignal;
}

export function openContext(options: ProcessOptions): LaunchContext & AsyncDisposable {
  const { visibleDevices: visible, signal } = options;
  if (visible !== undefined && (typeof visible !== 'string' || !/^[\w,/-]+$/.test(visible))) {
    throw invalid('visibleDevices', 'a list of indices or UUIDs', visible);
  }
  const graceMs = requireNumber('graceMs', options.graceMs ?? 0, 0, 2 ** 31 - 1);
  const env = {
    ...(options.env ?? process.env),
    ...(visible !== undefined && { HIP_VISIBLE_DEVICES: visible, CUDA_VISIBLE_DEVICES: visible }),
  };
  const log = new Log(options.log);
  const supervisor = new Supervisor();
  return {
    supervisor,
    env,
    log,
    graceMs,
    signal,
    [Symbol.asyncDispose]: () => supervisor[Symbol.asyncDispose](),
  };
}

/** @deprecated Use {@link ProcessOptions}. */
export interface StageOptions extends ProcessOptions {}
