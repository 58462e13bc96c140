import { whyNoDevices } from '@gpu/check';
import { GpuError, WorkerError } from '@gpu/core';
import { WorkerProcess } from '@gpu/core/worker';
import type { HoldRequest } from '../hold/request.js';
import type { HolderService } from '../holder.js';

/** The launcher's side of the holder. A holder that gives no answer is a `GpuError`, since the driver is the cause. */
export class HolderProcess extends WorkerProcess<HolderService> {
  constructor(env: NodeJS.ProcessEnv) {
    super(new URL('./holder.js', import.meta.url), { name: 'The holder', env });
  }

  override call: WorkerProcess<HolderService>['call'] = (method, values, options) =>
    super.call(method, values, options).catch((cause: unknown) => {
      if (!(cause instanceof WorkerError)) throw cause;
      const code = cause.code === 'worker-crashed' ? 'driver-error' : cause.code;
      const why = method === 'open' ? whyNoDevices(cause, options!.timeoutMs!, '--wait') : undefined;
      throw new GpuError(code, why?.reason ?? cause.message, { remedy: why?.remedy, log: why?.log, cause });
    });
}

/** Starting the driver and compiling the hold's kernel are not part of the wait for residency. */
export function startUpMs({ readyTimeoutMs }: HoldRequest): number {
  return Math.max(readyTimeoutMs, 30_000);
}

/** The holder also tests the hold before it answers. */
export function holdingMs({ readyTimeoutMs }: HoldRequest): number {
  return 2 * readyTimeoutMs + 10_000;
}
