import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { childEnvironment } from '@gpu/hip-native';
import { workerMark, type Answers, type Reply, type Request, type Thrown } from './protocol.js';

/** How a request ended. */
export type Outcome<Value> =
  | { readonly kind: 'answer'; readonly value: Value }
  | { readonly kind: 'thrown'; readonly error: Thrown }
  | { readonly kind: 'crash'; readonly cause: string; readonly output: string }
  | { readonly kind: 'timeout' }
  | { readonly kind: 'interrupted' };

interface Limits {
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (message: string) => void;
}

const keptOutputChars = 2000;
/** A process that is stuck inside the kernel's driver may outlast even SIGKILL. */
const exitPatienceMs = 5000;

/** The flags that let this process import its modules, such as `--import tsx`; not those that start a debugger. */
function loaderFlags(): string[] {
  return process.execArgv.flatMap((flag, index, all) => {
    if (/^(--import|--require|-r|--loader|--experimental-loader)$/.test(flag)) return [flag, all[index + 1]!];
    return /^--(import=|require=|loader=|experimental-(loader=|strip|transform))/.test(flag) ? [flag] : [];
  });
}

/** A worker process that is started when needed, and can be ended whatever it is doing. */
export class Isolate {
  #child: ChildProcess | undefined;
  #output = '';

  constructor(private readonly onOutput: (text: string) => void) {}

  async ask<R extends Request>(request: R, limits: Limits): Promise<Outcome<Answers[R['type']]>> {
    if (limits.signal?.aborted) return { kind: 'interrupted' };
    const child = this.#child?.connected ? this.#child : this.#start();
    this.#output = '';
    const { promise, settle } = outcomeOf<Answers[R['type']]>();
    const onMessage = (reply: Reply): void => {
      if (reply.type === 'progress') limits.onProgress?.(reply.message);
      else if (reply.type === 'thrown') settle({ kind: 'thrown', error: reply.error });
      else if (reply.type === 'answer') settle({ kind: 'answer', value: reply.value as Answers[R['type']] });
    };
    const crashed = (cause: string): void => settle({ kind: 'crash', cause, output: this.#output.trim() });
    // Its last words may still be in the pipe; `close` would also wait for any children that share it.
    const onExit = (status: number | null, signal: string | null): void =>
      void setTimeout(() => crashed(signal ?? `exit status ${status}`), 20);
    const onError = (error: Error): void => crashed(error.message);
    const onAbort = (): void => settle({ kind: 'interrupted' });
    const timer = setTimeout(() => settle({ kind: 'timeout' }), limits.timeoutMs);
    child.on('message', onMessage).on('exit', onExit).on('error', onError);
    limits.signal?.addEventListener('abort', onAbort);
    try {
      // With no file descriptors left there is no channel, and `error` follows.
      if (child.connected) child.send(request, () => {});
      return await promise;
    } finally {
      clearTimeout(timer);
      child.off('message', onMessage).off('exit', onExit).off('error', onError);
      limits.signal?.removeEventListener('abort', onAbort);
    }
  }

  /** Kills the worker and all that it started. The next request starts another. */
  async end(): Promise<void> {
    const child = this.#child;
    this.#child = undefined;
    if (child?.pid === undefined) return;
    const running = child.exitCode === null && child.signalCode === null;
    try {
      process.kill(-child.pid, 'SIGKILL');
    } catch {
      // Its whole group has already ended.
    }
    if (running) await once(child, 'exit', { signal: AbortSignal.timeout(exitPatienceMs) }).catch(() => {});
    if (child.connected) child.disconnect();
    child.stdout?.destroy();
    child.stderr?.destroy();
    child.unref();
  }

  #start(): ChildProcess {
    const child = fork(fileURLToPath(new URL('./worker.js', import.meta.url)), {
      // A group of its own: Ctrl-C reaches only the runner, and one signal ends the worker with its children.
      detached: true,
      env: { ...childEnvironment(), [workerMark]: '1' },
      execArgv: loaderFlags(),
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    for (const pipe of [child.stdout, child.stderr]) {
      pipe?.setEncoding('utf8').on('data', (text: string) => {
        this.#output = (this.#output + text).slice(-keptOutputChars);
        this.onOutput(text);
      });
    }
    return (this.#child = child);
  }
}

function outcomeOf<Value>(): { promise: Promise<Outcome<Value>>; settle: (outcome: Outcome<Value>) => void } {
  let settle!: (outcome: Outcome<Value>) => void;
  const promise = new Promise<Outcome<Value>>((resolve) => (settle = resolve));
  return { promise, settle };
}
