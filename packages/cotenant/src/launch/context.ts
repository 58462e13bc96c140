import { invalid, requireInteger, requireTimeout } from '@gpu/core';
import { childEnvironment, type BackendOptions } from '@gpu/hip-native';
import { Supervisor } from '@gpu/inject';
import type { HoldOptions } from '../hold/request.js';
import { Warnings } from '../hold/warnings.js';
import { HolderProcess } from './holder-process.js';
import { Log } from './log.js';

/** Where a program and its hold run. */
export interface ProcessOptions extends Pick<BackendOptions, 'backend' | 'fallback'> {
  /** The value of `HIP_VISIBLE_DEVICES` and `CUDA_VISIBLE_DEVICES` for both. The first visible device is held. */
  readonly visibleDevices?: string;
  /** The default is this process's. A ban on managed memory that this process is under holds for them too. */
  readonly env?: NodeJS.ProcessEnv;
  /** A file that is emptied, and gets a line with `READY` once all blocks are resident. */
  readonly log?: string;
  /** A pause after that. */
  readonly graceMs?: number;
  /** The blocks per cluster for which `GPU_SDK_USABLE_UNITS` is counted. The default is 2 on an NVIDIA GPU with clusters, and else 1. */
  readonly clusterSize?: number;
  /** Ends the program and the hold. */
  readonly signal?: AbortSignal;
}

/** @deprecated Use {@link ProcessOptions}. */
export interface StageOptions extends ProcessOptions {}

/** The choice replaces the variables, as in hipblaslt-cotenant, where most programs would count within them. */
function allocationWarning(visible: string, env: NodeJS.ProcessEnv): string | undefined {
  const name = ['HIP_VISIBLE_DEVICES', 'CUDA_VISIBLE_DEVICES'].find(
    (variable) => env[variable] !== undefined,
  );
  const allowed = name && env[name]!.split(',').map((entry) => entry.trim());
  const chosen = visible.split(',');
  if (!allowed || chosen.every((entry) => allowed.includes(entry))) return undefined;
  const within = chosen.map((entry) => allowed[Number(entry)]);
  const remedy = within.every(Boolean) ? ` To count within that list, choose ${within.join(',')}.` : '';
  return `The choice of device ${visible} replaces ${name}=${env[name]}, and is not among those, so it may be someone else's GPU.${remedy}`;
}

/** What every method of holding works with. Disposing of it ends all the processes that were started through it. */
export class LaunchContext implements AsyncDisposable {
  readonly backendChoice: Pick<BackendOptions, 'backend' | 'fallback'>;
  /** For the holder and the program alike. */
  readonly env: NodeJS.ProcessEnv;
  readonly graceMs: number;
  readonly clusterSize: number | undefined;
  readonly signal: AbortSignal | undefined;
  readonly warnings: Warnings;
  /** Those of the warnings that every run keeps. */
  readonly standingWarnings: readonly string[];
  readonly log: Log;
  readonly supervisor: Supervisor;
  #holder: HolderProcess | undefined;

  constructor(options: ProcessOptions & Pick<HoldOptions, 'onWarning'>) {
    const { backend, fallback, visibleDevices: visible } = options;
    if (visible !== undefined && (typeof visible !== 'string' || !/^[\w,/-]+$/.test(visible))) {
      throw invalid('visibleDevices', 'a list of indices or UUIDs', visible);
    }
    this.backendChoice = { backend, fallback };
    this.env = {
      ...childEnvironment(options.env),
      ...(visible !== undefined && { HIP_VISIBLE_DEVICES: visible, CUDA_VISIBLE_DEVICES: visible }),
    };
    this.graceMs = requireTimeout('graceMs', options.graceMs ?? 0, 0);
    this.signal = options.signal;
    this.warnings = new Warnings(options.onWarning);
    const { clusterSize } = options;
    this.clusterSize =
      clusterSize === undefined ? undefined : requireInteger('clusterSize', clusterSize, 1, 16);
    const outside = visible && allocationWarning(visible, options.env ?? process.env);
    this.standingWarnings = outside ? [outside] : [];
    this.standingWarnings.forEach(this.warnings.add);
    this.log = new Log(options.log);
    this.supervisor = new Supervisor();
  }

  /** Starts a holder, in place of any earlier one. */
  async startHolder(): Promise<HolderProcess> {
    await this.endHolder();
    return (this.#holder = new HolderProcess(this.env));
  }

  async endHolder(): Promise<void> {
    await this.#holder?.[Symbol.asyncDispose]();
    this.#holder = undefined;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([this.endHolder(), this.supervisor[Symbol.asyncDispose]()]);
  }
}
