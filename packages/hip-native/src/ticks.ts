import type { Device } from './device.js';

/** A duration as ticks of the kernels' `gpu::clock()`, rounded up, for a `u64` parameter. */
export function ticksOf({ info }: Device, ms: number): bigint {
  return BigInt(Math.ceil((ms * info.clockHz) / 1000));
}
