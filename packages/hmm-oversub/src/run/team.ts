import { GpuError } from '@gpu/hip-native';
import type { Steps } from '../worker/protocol.js';
import type { Worker } from '../worker/worker.js';
import { WorkerError } from './failure.js';

/** The workers of a run. A call rejects with a `WorkerError` as soon as any of them fails. */
export interface Team<Methods extends Record<keyof Methods, (...values: never[]) => unknown> = Steps> {
  /** @param extraMs - How much longer than usual this step may go without progress. */
  ask<Name extends keyof Methods>(
    worker: number,
    method: Name,
    values: Parameters<Methods[Name]>,
    extraMs?: number,
  ): Promise<Awaited<ReturnType<Methods[Name]>>>;
}

/** One worker in this process, for a caller that is itself supervised. */
export function soloTeam(worker: Worker): Team {
  const ask = async (_: number, method: keyof Steps, values: unknown[]): Promise<unknown> => {
    try {
      return await (worker[method] as (...values: unknown[]) => Promise<unknown>).apply(worker, values);
    } catch (error) {
      const code = error instanceof GpuError ? error.code : undefined;
      throw WorkerError.thrown({ worker: 0 }, (error as Error).message, code);
    }
  };
  return { ask } as Team;
}
