/** The processes that hiprtc and NVRTC run in. Starting one takes longer than compiling a small kernel, so they are reused. */
import { availableParallelism } from 'node:os';
import { WorkerProcess } from '@gpu/core/worker';
import pLimit from 'p-limit';
import type * as service from './rtc-service.js';

export type CompilerProcess = WorkerProcess<typeof service>;

/** A compiler that is loaded holds hundreds of MiB, so one that nobody has needed for this long is ended. */
const IDLE_MS = 30_000;

const limit = pLimit(Math.max(2, availableParallelism()));
const idle = new Map<CompilerProcess, { key: string; expiry: NodeJS.Timeout }>();

function take(worker: CompilerProcess): CompilerProcess {
  clearTimeout(idle.get(worker)?.expiry);
  idle.delete(worker);
  return worker;
}

function start(env: NodeJS.ProcessEnv): CompilerProcess {
  const script = new URL('./rtc-worker.js', import.meta.url);
  const worker: CompilerProcess = new WorkerProcess(script, { env, serialization: 'advanced' });
  worker.unref();
  return worker;
}

/**
 * Gives `use` a process to itself, once one of the cores is free of compilers. A process is used again only with the
 * same environment, folder and `settings`, and only if nothing was thrown.
 *
 * @param settings - Whatever else would outlast a call in that process.
 */
export function withCompilerProcess<T>(
  env: NodeJS.ProcessEnv,
  settings: readonly string[],
  use: (worker: CompilerProcess) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  return limit(async () => {
    signal?.throwIfAborted();
    const key = JSON.stringify([process.execPath, env, process.cwd(), settings]);
    const [warm] = [...idle].find(([worker, entry]) => entry.key === key && worker.alive) ?? [];
    // One that does not suit makes room, so that there are never more processes than the limit.
    const [oldest] = idle.keys();
    if (!warm && oldest && idle.size + limit.activeCount > limit.concurrency)
      void take(oldest)[Symbol.asyncDispose]();
    const worker = warm ? take(warm) : start(env);
    try {
      const result = await use(worker);
      const expiry = setTimeout(() => void take(worker)[Symbol.asyncDispose](), IDLE_MS).unref();
      idle.set(worker, { key, expiry });
      return result;
    } catch (error) {
      await worker[Symbol.asyncDispose]();
      throw error;
    }
  });
}
