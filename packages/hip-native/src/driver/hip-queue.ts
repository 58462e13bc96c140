import type { Context } from '../context.js';

/**
 * Makes a stream with a hardware queue of its own. HIP spreads ordinary streams over four queues, where one
 * can wait behind another's kernel; a stream with a CU mask never shares, even if the mask allows every CU.
 */
export function createDedicatedStream(context: Context): number {
  // On RDNA the mask counts CUs, two to a unit. HIP drops the bits beyond the last CU.
  const mask = new Uint32Array(Math.ceil((2 * context.info.units) / 32)).fill(0xffffffff);
  return context.call('streamCreateMasked', mask.length, new Uint8Array(mask.buffer))[0];
}
