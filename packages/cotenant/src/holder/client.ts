import { fileURLToPath } from 'node:url';
import { GpuError, type GpuErrorCode } from '@gpu/hip-native';
import { formatDuration, InputError } from '@gpu/report';
import { formatExit, type Supervised, type Supervisor } from '../process/supervisor.js';
import type { Answer, HolderService, Question } from './service.js';

function revive({ name, code = 'driver-error', message }: NonNullable<Answer['error']>): Error {
  return name === 'InputError' ? new InputError(code, message) : new GpuError(code as GpuErrorCode, message);
}

/** The launcher's side of the holder's process. */
export class HolderClient {
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  #asked = 0;
  #death: Answer['error'];

  private constructor(private readonly holder: Supervised) {
    let said = '';
    holder.child
      .stderr!.setEncoding('utf8')
      .on('data', (text: string) => (said = (said + text).slice(-2000)));
    holder.child.on('message', (answer: Answer) => this.#waiting.get(answer.id)?.(answer));
    void holder.exit.then((exit) => {
      this.#death = { name: 'GpuError', message: `The holder ended ${formatExit(exit)}.\n${said}`.trimEnd() };
      for (const [id, settle] of this.#waiting) settle({ id, error: this.#death });
    });
  }

  static async start(supervisor: Supervisor, env: NodeJS.ProcessEnv): Promise<HolderClient> {
    const script = fileURLToPath(new URL('./holder.js', import.meta.url));
    // In a session of its own, Ctrl-C does not reach it before the launcher has ended the program.
    const stdio = ['ignore', 'ignore', 'pipe', 'ipc'] as const;
    return new HolderClient(
      await supervisor.start([process.execPath, script], { env, detached: true, stdio: [...stdio] }),
    );
  }

  get pid(): number {
    return this.holder.child.pid!;
  }

  get alive(): boolean {
    return !this.#death;
  }

  /** A holder that has not answered in time is ended. */
  ask<Method extends keyof HolderService>(
    method: Method,
    argument: Question<Method>['argument'],
    { timeoutMs, signal }: { timeoutMs: number; signal?: AbortSignal },
  ): Promise<Awaited<ReturnType<HolderService[Method]>>> {
    const id = this.#asked++;
    return new Promise((resolve, reject) => {
      const settle = ({ value, error }: Omit<Answer, 'id'>): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
        this.#waiting.delete(id);
        if (error) reject(revive(error));
        else resolve(value as never);
      };
      const giveUp = (code: GpuErrorCode, message: string): void => {
        this.holder.child.kill('SIGKILL');
        settle({ error: (this.#death = { name: 'GpuError', code, message }) });
      };
      const abort = (): void => giveUp('aborted', 'The wait for the holder was interrupted.');
      const timer = setTimeout(
        () => giveUp('timeout', `The holder did not answer "${method}" within ${formatDuration(timeoutMs)}.`),
        Math.min(timeoutMs, 2 ** 31 - 1),
      );
      if (this.#death) return settle({ error: this.#death });
      if (signal?.aborted) return abort();
      signal?.addEventListener('abort', abort);
      this.#waiting.set(id, settle);
      this.holder.child.send({ id, method, argument }, () => {});
    });
  }

  end(): Promise<void> {
    return this.holder.family.end(0);
  }
}
