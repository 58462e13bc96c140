import { formatDuration, GpuError, within, WorkerError } from '@gpu/core';
import { WorkerProcess } from '@gpu/core/worker';
import { childEnvironment } from '@gpu/hip-native';
import { PAGING_ENVIRONMENT } from '../plan/paging.js';
import type { WorkerService } from '../worker/process.js';
import type { Strategy } from '../workload.js';
import { thrownFailure, WorkerFailure, type Failure } from './failure.js';

type Worker = WorkerProcess<WorkerService>;

/** Freeing much pinned memory takes a process many seconds, and the next run of a sweep needs that memory. */
const EXIT_WAIT_MS = 30_000;

export interface PoolOptions {
  /** A worker has hung when it has made no progress for this long. */
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (worker: number, doneBytes: number) => void;
}

function describe(error: unknown, timeoutMs: number): Omit<Failure, 'worker' | 'phase'> {
  if (!(error instanceof WorkerError)) return thrownFailure(error);
  if (!error.crash) return { kind: 'hung', detail: `it made no progress for ${formatDuration(timeoutMs)}.` };
  const { ending, output } = error.crash;
  return { kind: 'crashed', detail: `it ended with ${ending}.`, ...(output && { output }) };
}

/** The worker processes of a run. When one fails, all are ended, and every call rejects with its `WorkerFailure`. */
export class WorkerPool implements AsyncDisposable {
  readonly #workers: Worker[] = [];
  #error: Error | undefined;
  #closing = false;
  readonly #interrupt = (): void => this.#stop(new GpuError('aborted', 'The run was interrupted.'));

  constructor(
    private readonly strategy: Strategy,
    readonly options: PoolOptions,
  ) {
    if (options.signal?.aborted) this.#interrupt();
    options.signal?.addEventListener('abort', this.#interrupt);
  }

  get pids(): number[] {
    return this.#workers.flatMap(({ pid }) => pid ?? []);
  }

  /**
   * Calls a method of one worker, whose process starts with the first call for it.
   *
   * @param extraMs - How much longer than usual this call may go without progress.
   */
  call<Name extends keyof WorkerService>(
    worker: number,
    method: Name,
    values: Parameters<WorkerService[Name]>,
    extraMs = 0,
  ): Promise<Awaited<ReturnType<WorkerService[Name]>>> {
    const onProgress = (doneBytes: number): void => this.options.onProgress?.(worker, doneBytes);
    return this.#watch(worker, extraMs, (process, timeoutMs) =>
      process.call(method, values, { timeoutMs, progressRestartsTimeout: true, onProgress }),
    );
  }

  /** Lets every worker end by itself, so that a driver that crashes or hangs at exit is noticed. */
  async close(extraMs: number): Promise<void> {
    this.#closing = true;
    const close = (process: Worker, timeoutMs: number): Promise<void> => process.close({ timeoutMs });
    await Promise.all(this.#workers.map((_, worker) => this.#watch(worker, extraMs, close)));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.options.signal?.removeEventListener('abort', this.#interrupt);
    this.#interrupt();
    await within(Promise.all(this.#workers.map(({ ended }) => ended)), EXIT_WAIT_MS);
  }

  async #watch<T>(
    worker: number,
    extraMs: number,
    work: (process: Worker, timeoutMs: number) => Promise<T>,
  ): Promise<T> {
    if (this.#error) throw this.#error;
    const timeoutMs = this.options.timeoutMs + extraMs;
    const process = (this.#workers[worker] ??= this.#start(worker));
    return work(process, timeoutMs).catch((error: unknown) => {
      this.#stop(new WorkerFailure({ worker, pid: process.pid, ...describe(error, timeoutMs) }, error));
      throw this.#error!;
    });
  }

  #start(worker: number): Worker {
    const env = { ...childEnvironment(), ...(this.strategy === 'managed' && PAGING_ENVIRONMENT) };
    const process: Worker = new WorkerProcess(new URL('./worker-process.js', import.meta.url), { env });
    // A worker may also die between two calls, while the others are still at work.
    void process.ended.then((error) => {
      if (this.#closing) return;
      this.#stop(new WorkerFailure({ worker, pid: process.pid, ...describe(error, 0) }, error));
    });
    return process;
  }

  #stop(error: Error): void {
    if (this.#error) return;
    this.#error = error;
    for (const process of this.#workers) void process[Symbol.asyncDispose]();
  }
}
