/** Runs variants in a worker process, and replaces that process when a variant has faulted or hung in it. */
import { formatDuration, GpuError, MAX_TIMEOUT_MS, messageOf, WorkerError } from '@gpu/core';
import { WorkerProcess, type CallOptions } from '@gpu/core/worker';
import { childEnvironment, type DeviceInfo, type DeviceOptions, type Timing } from '@gpu/hip-native';
import type { Variant } from './tuning.js';
import type { WorkerService } from './worker/process.js';
import type { Rejection, Setup } from './worker/runner.js';

/** The worker times its own waits. It is given this much more for its own work, and is then stuck in the driver. */
const SILENCE_MS = 120_000;
/** More than the ten minutes after which the worker gives up on a compiler. */
const LOAD_MS = 660_000;

export class Trials implements AsyncDisposable {
  readonly warnings = new Set<string>();
  #worker: WorkerProcess<WorkerService> | undefined;

  constructor(
    private readonly choice: DeviceOptions,
    readonly setup: Setup & { readonly timing: { readonly timeoutMs: number } },
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** Starts a process, and gives it the device and the data. */
  open(): Promise<DeviceInfo> {
    this.#worker = new WorkerProcess(new URL('worker.js', import.meta.url), {
      name: "The tuner's process",
      env: childEnvironment(),
      serialization: 'advanced',
    });
    return this.#worker.call('open', [this.choice, this.setup], this.#limits(LOAD_MS));
  }

  /** Starts another process if the last was ended. If a fault has left the device unusable, it warns and says no. */
  async ready(): Promise<boolean> {
    try {
      if (!this.#worker) await this.open();
      return true;
    } catch (error) {
      if (!this.signal?.aborted)
        this.warnings.add(`The device could not be opened again: ${messageOf(error)}`);
      return false;
    }
  }

  /** Compiles a variant, checks it and times it. */
  async run(variant: Variant): Promise<{ outcome: Timing | Rejection } & Pick<Variant, 'resources'>> {
    const worker = this.#worker!;
    let resources: Variant['resources'];
    try {
      const loaded = await worker.call('load', [variant], this.#limits(LOAD_MS));
      resources = loaded.resources;
      if (loaded.rejection) return { outcome: loaded.rejection, resources };
      const limits = this.#limits(this.setup.timing.timeoutMs + SILENCE_MS);
      return { outcome: await worker.call('measure', [variant], limits), resources };
    } catch (error) {
      const outcome = this.#blame(error);
      // Only the end of its process stops a kernel, or gives a faulted context back.
      await this[Symbol.asyncDispose]();
      return { outcome, resources };
    }
  }

  #blame(error: unknown): Rejection {
    if (error instanceof GpuError && error.code === 'context-lost')
      return { status: 'faulted', reason: `its kernel faulted: ${error.statusName ?? error.reason}` };
    // AMD's runtime may abort the process for a kernel's fault.
    if (error instanceof WorkerError && error.crash)
      return {
        status: 'faulted',
        reason: `its process ended with ${error.crash.ending}`,
        log: error.crash.output,
      };
    if ((error instanceof GpuError || error instanceof WorkerError) && error.code === 'timeout')
      return {
        status: 'hung',
        reason: `a run did not end within ${formatDuration(this.setup.timing.timeoutMs)}`,
      };
    throw error;
  }

  #limits(silentMs: number): CallOptions<string | undefined> {
    return {
      signal: this.signal,
      timeoutMs: Math.min(silentMs, MAX_TIMEOUT_MS),
      progressRestartsTimeout: true,
      onProgress: (warning) => warning && this.warnings.add(warning),
    };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#worker?.[Symbol.asyncDispose]();
    this.#worker = undefined;
  }
}
