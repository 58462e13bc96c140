import { GpuError, type BackendOptions, type DeviceInfo } from '@gpu/hip-native';
import { formatDuration } from '@gpu/report';
import { requireTimeout } from './check.js';
import { Isolate } from './isolate.js';

/** A check has this long, and so has a driver to start, unless the caller says otherwise. */
export const defaultTimeoutMs = 60_000;

/** Lists the devices in the given worker. */
export async function discoverIn(isolate: Isolate, options: BackendOptions): Promise<DeviceInfo[]> {
  const { backend, fallback, timeoutMs = defaultTimeoutMs, signal } = options;
  requireTimeout('timeoutMs', timeoutMs);
  const outcome = await isolate.ask({ type: 'list', choice: { backend, fallback } }, { timeoutMs, signal });
  const remedy = "Look for the driver's messages in dmesg, and try nvidia-smi or rocminfo.";
  switch (outcome.kind) {
    case 'answer':
      return outcome.value;
    case 'thrown': {
      // A device that the runtime cannot even describe is not usable.
      const { code, reason } = outcome.error;
      throw new GpuError(
        code === 'invalid-argument' || code === 'no-addon' ? code : 'no-device',
        reason,
        outcome.error,
      );
    }
    case 'crash':
      throw new GpuError('no-device', `The driver crashed as it started (${outcome.cause}).`, {
        log: outcome.output,
        remedy,
      });
    case 'timeout':
      throw new GpuError('no-device', `The driver did not start within ${formatDuration(timeoutMs)}.`, {
        remedy: `${remedy} If it is only slow, raise --timeout.`,
      });
    case 'interrupted':
      throw new GpuError('aborted', 'The search for devices was interrupted.', { cause: signal?.reason });
  }
}

/** Lists the devices from another process, so that a driver that hangs or crashes only gives a `no-device` error. */
export async function discoverDevices(options: BackendOptions = {}): Promise<DeviceInfo[]> {
  const isolate = new Isolate(() => {});
  try {
    return await discoverIn(isolate, options);
  } finally {
    await isolate.end();
  }
}
