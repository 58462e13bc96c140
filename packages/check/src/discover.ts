import { formatDuration, GpuError, messageOf, requireTimeout, WorkerError } from '@gpu/core';
import type { BackendOptions, DeviceInfo } from '@gpu/hip-native';
import { startWorker, type CheckWorker } from './start-worker.js';

/** A check has this long, and so has a driver to start, unless the caller says otherwise. */
export const DEFAULT_TIMEOUT_MS = 60_000;

/** The error for a worker process that could not start the driver, from what its call threw. `flag` sets `timeoutMs`. */
export function whyNoDevices(cause: unknown, timeoutMs: number, flag = '--timeout'): GpuError {
  if (cause instanceof GpuError) {
    // A device that the runtime cannot even describe is not usable.
    const isOtherwise = ['invalid-argument', 'no-addon', 'device-unavailable'].includes(cause.code);
    return isOtherwise ? cause : new GpuError('no-device', cause.reason, cause);
  }
  if (!(cause instanceof WorkerError)) return new GpuError('no-device', messageOf(cause), { cause });
  const remedy = "Look for the driver's messages in dmesg, and try nvidia-smi or rocminfo.";
  if (cause.crash) {
    const { ending, output: log } = cause.crash;
    if (cause.cause) {
      return new GpuError('no-device', `No process could be started for the driver (${ending}).`, {
        remedy: "Look at the host's free memory, and at its limits on processes and open files.",
      });
    }
    return new GpuError('no-device', `The driver crashed as it started (${ending}).`, { log, remedy });
  }
  if (cause.code === 'aborted') {
    return new GpuError('aborted', 'The search for devices was interrupted.', { cause: cause.cause });
  }
  return new GpuError('no-device', `The driver did not start within ${formatDuration(timeoutMs)}.`, {
    remedy: `${remedy} If it is only slow, raise ${flag}.`,
  });
}

/** Lists the devices in the given worker. */
export async function discoverIn(worker: CheckWorker, options: BackendOptions): Promise<DeviceInfo[]> {
  const { backend, fallback, timeoutMs = DEFAULT_TIMEOUT_MS, signal } = options;
  requireTimeout('timeoutMs', timeoutMs);
  return worker
    .call('listDevices', [{ backend, fallback }], { timeoutMs, signal })
    .catch((cause: unknown) => {
      throw whyNoDevices(cause, timeoutMs);
    });
}

/** Lists the devices from another process, so that a driver that hangs or crashes only gives a `no-device` error. */
export async function discoverDevices(options: BackendOptions = {}): Promise<DeviceInfo[]> {
  await using worker = startWorker();
  return await discoverIn(worker, options);
}
