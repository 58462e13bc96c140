import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { makeTemporaryFolder } from '@gpu/core/files';
import { Family, lineageOf, MARK_VARIABLE } from './family.js';

/** A process and all that it starts. */
export interface Supervised {
  readonly child: ChildProcess;
  readonly family: Family;
  /** Its exit status, or the signal that ended it. */
  readonly exit: Promise<number | NodeJS.Signals>;
}

/** Starts processes that cannot outlive this one, and keeps a private folder that cannot either. */
export class Supervisor implements AsyncDisposable {
  readonly folder: string = makeTemporaryFolder('gpu-cotenant-');
  readonly #mark = `${randomUUID()}/`;
  readonly #born = lineageOf(process.pid)!.born;
  readonly #guardian: ChildProcess;
  #started = 0;

  constructor() {
    const script = fileURLToPath(new URL('./guardian.js', import.meta.url));
    this.#guardian = spawn(process.execPath, [script, this.#mark, String(this.#born), this.folder], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    this.#guardian.stdin!.on('error', () => {});
  }

  /** Starts a program, with no shell. It rejects with Node's own error if that cannot be done. */
  async start([file, ...args]: readonly string[], options: SpawnOptions): Promise<Supervised> {
    const mark = `${this.#mark}${this.#started++}/`;
    const child = spawn(file!, args, { ...options, env: { ...options.env, [MARK_VARIABLE]: mark } });
    const exit = new Promise<number | NodeJS.Signals>((ended) =>
      child.once('exit', (status, signal) => ended(status ?? signal!)),
    );
    const family = new Family(mark, this.#born);
    const born = child.pid && lineageOf(child.pid)?.born;
    if (born) {
      family.adopt(child.pid!, born);
      this.#guardian.stdin!.write(`${JSON.stringify([child.pid, born])}\n`);
    }
    await once(child, 'spawn');
    return { child, family, exit };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await new Family(this.#mark, this.#born).end(0);
    rmSync(this.folder, { recursive: true, force: true });
    if (this.#guardian.kill('SIGKILL')) await once(this.#guardian, 'exit');
  }
}
