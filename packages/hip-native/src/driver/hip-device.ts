/** Where HIP's description of a device needs putting right. */
import { GpuError } from '@gpu/core';
import type { DeviceInfo, DeviceLimits } from '../device-info.js';
import { fromCString } from './caller.js';

/** One RDNA CU holds at most this: two SIMDs of twenty 32-thread waves. */
const RDNA_THREADS_PER_CU = 1280;

/**
 * On RDNA, HIP counts units and their threads in WGPs, unless GPU_ENABLE_WGP_MODE is 0. It always gives the
 * shared memory of one CU, which is half a WGP.
 */
export function withWgpShared(arch: string, limits: DeviceLimits): DeviceLimits {
  const countsWgps = /^gfx1([01]\d|20)\w$/.test(arch) && limits.threadsPerUnit > RDNA_THREADS_PER_CU;
  return countsWgps ? { ...limits, sharedPerUnit: 2 * limits.sharedPerBlock } : limits;
}

/** As `rocminfo` prints it. AMD's sixteen bytes are already text: digits, or `XX` on a GPU with no serial number. */
export function hipUuid(bytes: Buffer): string {
  const text = fromCString(bytes);
  return `GPU-${/^([\da-f]{16}|XX)$/i.test(text) ? text : bytes.toString('hex')}`;
}

/** HIP says 0 when it cannot learn the clock's rate. Every deadline would then pass at once, on a healthy GPU. */
export function assertClockKnown({ name, clockHz }: DeviceInfo): void {
  if (clockHz > 0) return;
  throw new GpuError(
    'unsupported',
    `HIP does not know the rate of the clock of ${name}, which kernels' deadlines need.`,
    {
      remedy: 'Use a newer ROCm and amdgpu driver.',
    },
  );
}
