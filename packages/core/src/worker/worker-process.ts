import { fork, type ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';
import { attempt, WorkerError } from '../errors.js';
import { formatDuration } from '../quantities.js';
import { MAX_TIMEOUT_MS } from '../validate.js';
import { within } from '../within.js';
import { unpackError, type Reply, type Request, type Service } from './messages.js';

/** How a {@link WorkerProcess} is started. */
export interface WorkerOptions {
  /** What errors call it, such as `The holder`. */
  readonly name?: string;
  /** The whole environment. The default is this process's. */
  readonly env?: NodeJS.ProcessEnv;
  /** Flags for Node. The default is none. */
  readonly execArgv?: readonly string[];
  /** Values cross as JSON, unless this is `advanced`, which also carries typed arrays. */
  readonly serialization?: 'json' | 'advanced';
  /** Takes all that it prints. */
  readonly onOutput?: (text: string) => void;
}

/** The limits of one call. A call that reaches one ends the process, since nothing else can stop a driver. */
export interface CallOptions<Progress = unknown> {
  /** How long the whole call may take. */
  readonly timeoutMs?: number;
  /** Starts the timeout again at each report of progress, so that only a silent worker runs out of time. */
  readonly progressRestartsTimeout?: boolean;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

const KEPT_OUTPUT_CHARACTERS = 4000;
/** A process's last words may still be in the pipe when it ends. Waiting for the pipe would wait for its children too. */
const LAST_WORDS_MS = 20;
/** A process that is stuck inside the kernel's driver may outlast even SIGKILL. */
const EXIT_WAIT_MS = 5000;

/** A process for work that may hang or crash. Its script calls `serve`. Disposal kills it, with all that it started. */
export class WorkerProcess<Methods extends Service<Methods>> implements AsyncDisposable {
  /** Resolves when the process has ended, with the error that any further call gets. */
  readonly ended: Promise<WorkerError>;
  readonly #child: ChildProcess;
  readonly #name: string;
  readonly #calls = new Map<number, (reply: Reply | WorkerError) => void>();
  #lastId = 0;
  #output = '';
  #failure: WorkerError | undefined;

  constructor(
    script: URL,
    { name = 'The worker', env, execArgv = [], serialization, onOutput }: WorkerOptions = {},
  ) {
    this.#name = name;
    const child = (this.#child = fork(fileURLToPath(script), {
      // In a group of its own, Ctrl-C reaches only the parent, and one signal ends the worker with its children.
      detached: true,
      env,
      execArgv: [...execArgv],
      serialization,
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    }));
    for (const pipe of [child.stdout, child.stderr]) {
      pipe?.setEncoding('utf8').on('data', (text: string) => {
        this.#output = (this.#output + text).slice(-KEPT_OUTPUT_CHARACTERS);
        onOutput?.(text);
      });
    }
    child.on('message', (reply: Reply | null) => reply && this.#calls.get(reply.id)?.(reply));
    this.ended = new Promise((resolve) => {
      const crashed = (ending: string, cause?: Error): void => {
        const crash = { ending, output: this.#output.trim() };
        const message = `${name} crashed (${ending}).\n${crash.output}`.trimEnd();
        resolve(this.#fail(new WorkerError('worker-crashed', message, crash, cause && { cause })));
      };
      child.on('error', (error) => crashed(error.message, error));
      child.on('exit', (status, signal) => {
        if (this.#failure) resolve(this.#failure);
        else setTimeout(() => crashed(signal ?? `exit status ${status}`), LAST_WORDS_MS);
      });
    });
  }

  /** Undefined if no process could be started. */
  get pid(): number | undefined {
    return this.#child.pid;
  }

  /** Whether it can still take calls. */
  get alive(): boolean {
    return !this.#failure && this.#child.exitCode === null && this.#child.signalCode === null;
  }

  /** Calls one of its methods. This rejects with what the method threw, or with a `WorkerError` if no answer came. */
  call<Name extends keyof Methods & string, Progress = unknown>(
    method: Name,
    values: Parameters<Methods[Name]>,
    options: CallOptions<Progress> = {},
  ): Promise<Awaited<ReturnType<Methods[Name]>>> {
    return this.#request({ id: ++this.#lastId, method, values }, options) as Promise<never>;
  }

  /** Lets this program end while the process is idle. A call still keeps the program running. */
  unref(): void {
    const { channel, stdout, stderr } = this.#child;
    for (const handle of [this.#child, channel, stdout as Socket | null, stderr as Socket | null])
      handle?.unref();
  }

  /** Lets the process end by itself, and rejects unless it does so in time with status 0. */
  async close(options: Pick<CallOptions, 'timeoutMs' | 'signal'> = {}): Promise<void> {
    if (this.#child.connected) this.#child.disconnect();
    await this.#request({ id: ++this.#lastId, method: 'close', values: [] }, options).catch(
      (error: unknown) => {
        if (this.#child.exitCode !== 0) throw error;
      },
    );
  }

  /** Kills the process, and waits up to five seconds for its end. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.#fail(new WorkerError('aborted', `${this.#name} was stopped.`));
    await within(this.ended, EXIT_WAIT_MS);
    if (this.#child.connected) this.#child.disconnect();
    this.#child.stdout?.destroy();
    this.#child.stderr?.destroy();
    this.#child.unref();
  }

  #request<Progress>(request: Request, options: CallOptions<Progress>): Promise<unknown> {
    const { timeoutMs = Infinity, progressRestartsTimeout, signal, onProgress } = options;
    const abort = (): void =>
      void this.#fail(
        new WorkerError('aborted', `${this.#name} was interrupted.`, undefined, { cause: signal?.reason }),
      );
    const timeOut = (): void => {
      const silence = progressRestartsTimeout
        ? 'made no progress for'
        : `did not finish "${request.method}" within`;
      this.#fail(new WorkerError('timeout', `${this.#name} ${silence} ${formatDuration(timeoutMs)}.`));
    };
    if (signal?.aborted) abort();
    if (this.#failure) return Promise.reject(this.#failure);
    const timer = setTimeout(timeOut, Math.min(timeoutMs, MAX_TIMEOUT_MS));
    signal?.addEventListener('abort', abort);
    return new Promise((resolve, reject) => {
      // What an earlier call printed says nothing of a crash in this one.
      if (this.#calls.size === 0 && request.id > 1) this.#output = '';
      this.#calls.set(request.id, (reply) => {
        if (reply instanceof Error) reject(reply);
        else if (reply.type === 'answer') resolve(reply.value);
        else if (reply.type === 'thrown') reject(unpackError(reply.error));
        else if (reply.type === 'progress') {
          if (progressRestartsTimeout) timer.refresh();
          onProgress?.(reply.value as Progress);
        }
      });
      // With no channel the process has ended or never started, and that is reported by itself.
      if (this.#child.connected) this.#child.send(request, () => {});
    }).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      this.#calls.delete(request.id);
    });
  }

  /** Kills the whole group, and gives every call the first error. */
  #fail(error: WorkerError): WorkerError {
    if (this.#failure) return this.#failure;
    this.#failure = error;
    // The group may already have ended.
    if (this.pid !== undefined) attempt(() => process.kill(-this.pid!, 'SIGKILL'));
    for (const settle of this.#calls.values()) settle(error);
    return error;
  }
}
