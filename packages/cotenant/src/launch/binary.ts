import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { GpuError, waitUntil, type DeviceInfo } from '@gpu/hip-native';
import { formatDuration } from '@gpu/core';
import { cannotStart } from '@gpu/inject';
import type { HoldRequest } from '../hold/request.js';
import { GpuUseWatch } from './gpu-use.js';
import type { LaunchContext } from './context.js';
import { HoldLoss, type ChosenMethod, type RunHold } from './method.js';

const GRACE_MS = 2000;
const READY = /[^A-Z]READY/;

/** Runs someone else's holder with the count as its argument, and takes its word that the units are held. */
export class BinaryMethod implements ChosenMethod {
  constructor(
    private readonly context: LaunchContext,
    private readonly binary: string,
    readonly device: DeviceInfo | undefined,
  ) {}

  async begin({ units, readyTimeoutMs }: HoldRequest): Promise<RunHold> {
    const { supervisor, env, log, signal, warnings } = this.context;
    const file = existsSync(this.binary) ? resolve(this.binary) : this.binary;
    const { child, processes, exit } = await supervisor
      .start([file, String(units)], { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] })
      .catch((error: unknown) => Promise.reject(cannotStart('holder', this.binary, error)));

    const lost = new HoldLoss();
    let readyAt: number | undefined;
    for (const stream of [child.stdout!, child.stderr!]) {
      // The word may come in two pieces.
      let recent = '\n';
      stream.on('data', (bytes: Buffer) => {
        try {
          log.add(bytes);
        } catch (error) {
          lost.note((error as Error).message);
        }
        recent = recent.slice(-'READY'.length) + bytes.toString('latin1');
        if (READY.test(recent)) readyAt ??= performance.now();
      });
    }
    void exit.then((how) =>
      lost.note(`The holder ended ${typeof how === 'number' ? 'with status' : 'on'} ${how}.`),
    );

    const remedy = log.path && `See ${log.path}.`;
    const settled = (): boolean => readyAt !== undefined || lost.signal.aborted;
    await waitUntil('the holder', settled, { timeoutMs: readyTimeoutMs, signal }).catch((error: GpuError) => {
      if (error.code !== 'timeout') throw error;
      const reason = `The holder was not resident after ${formatDuration(readyTimeoutMs)}: it did not print READY.`;
      throw new GpuError('timeout', reason, { remedy });
    });
    if (readyAt === undefined) {
      throw new GpuError('driver-error', `${lost.signal.reason} It had not become resident.`, { remedy });
    }

    const use = new GpuUseWatch(this.context, this.device);
    return {
      env: use.env,
      readyLine: `READY: process ${child.pid} says that it holds ${units} units`,
      lost: lost.signal,
      onStart: use.start,
      finish: async () => {
        const seen = { gpuMs: use.stop(), ...lost.since(readyAt!) };
        await processes.end(GRACE_MS);
        return { method: 'binary', units: [], ...seen, warnings: warnings.all };
      },
    };
  }
}
