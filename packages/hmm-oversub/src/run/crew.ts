import { fork, type ChildProcess } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { childEnvironment, GpuError } from '@gpu/hip-native';
import { formatDuration } from '@gpu/report';
import type { Reply, Service } from '../worker/protocol.js';
import { WorkerError } from './failure.js';
import type { Team } from './team.js';

export interface CrewOptions {
  /** Added to the workers' environment. */
  readonly env?: NodeJS.ProcessEnv;
  /** A worker has hung when it has made no progress for this long. */
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (worker: number, doneBytes: number) => void;
}

interface Member {
  readonly child: ChildProcess;
  readonly ended: Promise<unknown>;
  call?: { readonly method: keyof Service; readonly timer: NodeJS.Timeout; resolve(value: unknown): void };
}

const keptOutputChars = 1000;
/** A process that is stuck inside the kernel's driver may outlast even SIGKILL. */
const exitPatienceMs = 30_000;

/** Workers in processes of their own, which end with this one. Disposal kills those that are left. */
export class Crew implements Team<Service>, AsyncDisposable {
  readonly #members: Member[] = [];
  readonly #waiting = new Set<(error: Error) => void>();
  #error: Error | undefined;
  readonly #onAbort = (): void => this.#fail(new GpuError('aborted', 'The run was interrupted.'));

  constructor(private readonly options: CrewOptions) {
    if (options.signal?.aborted) this.#onAbort();
    options.signal?.addEventListener('abort', this.#onAbort);
  }

  get pids(): number[] {
    return this.#members.flatMap(({ child }) => child.pid ?? []);
  }

  /** A worker's process starts with the first call for it. */
  ask<Name extends keyof Service>(
    worker: number,
    method: Name,
    values: Parameters<Service[Name]>,
    extraMs = 0,
  ): Promise<Awaited<ReturnType<Service[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.#error) return reject(this.#error);
      const member = (this.#members[worker] ??= this.#start(worker));
      const timeoutMs = Math.min(this.options.timeoutMs + extraMs, 2 ** 31 - 1);
      const detail = `it made no progress for ${formatDuration(timeoutMs)}.`;
      const hung = (): void =>
        this.#fail(new WorkerError({ worker, pid: member.child.pid, kind: 'hung', detail }));
      const timer = setTimeout(hung, timeoutMs);
      this.#waiting.add(reject);
      member.call = {
        method,
        timer,
        resolve: (value) => {
          clearTimeout(timer);
          this.#waiting.delete(reject);
          member.call = undefined;
          resolve(value as Awaited<ReturnType<Service[Name]>>);
        },
      };
      // If it cannot be sent the process has ended, which is reported by itself.
      member.child.send({ method, values }, () => {});
    });
  }

  #fail(error: Error): void {
    this.#error ??= error;
    for (const { call } of this.#members) clearTimeout(call?.timer);
    for (const reject of this.#waiting) reject(this.#error);
    this.#waiting.clear();
  }

  #start(worker: number): Member {
    const child = fork(fileURLToPath(new URL('./worker-process.js', import.meta.url)), [`worker-${worker}`], {
      // A group of its own, so that Ctrl-C reaches only the parent and is not taken for a crash.
      detached: true,
      env: { ...childEnvironment(), ...this.options.env },
      execArgv: [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    const who = { worker, pid: child.pid };
    let output = '';
    child.stderr
      ?.setEncoding('utf8')
      .on('data', (text: string) => (output = (output + text).slice(-keptOutputChars)));
    const crashed = (cause: string): void =>
      this.#fail(new WorkerError({ ...who, kind: 'crashed', detail: `${cause}. ${output}`.trim() }));

    const member: Member = {
      child,
      ended: new Promise((resolve) => child.on('exit', resolve).on('error', resolve)),
    };
    child.on('error', (error) => crashed(error.message));
    child.on('exit', (status, signal) => {
      if (status === 0 && member.call?.method === 'close') return member.call.resolve(undefined);
      // Its last words may still be in the pipe.
      setTimeout(() => crashed(signal ? `it was ended by ${signal}` : `it ended with status ${status}`), 20);
    });
    child.on('message', (reply: Reply) => {
      if (this.#error) return;
      if (reply.type === 'answer') member.call?.resolve(reply.value);
      else if (reply.type === 'thrown') this.#fail(WorkerError.thrown(who, reply.message, reply.code));
      else {
        member.call?.timer.refresh();
        this.options.onProgress?.(worker, reply.doneBytes);
      }
    });
    return member;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.options.signal?.removeEventListener('abort', this.#onAbort);
    this.#onAbort();
    for (const { child } of this.#members) child.kill('SIGKILL');
    await Promise.race([
      Promise.all(this.#members.map(({ ended }) => ended)),
      sleep(exitPatienceMs, undefined, { ref: false }),
    ]);
    for (const { child } of this.#members) {
      if (child.connected) child.disconnect();
      child.stderr?.destroy();
      child.unref();
    }
  }
}
