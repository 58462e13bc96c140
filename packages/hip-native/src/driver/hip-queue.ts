import type { Context } from '../context.js';

/**
 * Makes a stream with a hardware queue of its own. HIP spreads ordinary streams over four queues, where one
 * can wait behind another's kernel; a stream with a CU mask never shares, even if the mask allows every CU.
 * It is a blocking stream: other code's work on the null stream waits for it.
 */
export function createDedicatedStream(context: Context): number {
  // A bit stands for a unit. A process-wide mask may hide some of them from the count, and the runtime drops
  // the bits beyond the last, so there are bits to spare.
  const mask = new Uint32Array(Math.ceil((2 * context.info.units) / 32)).fill(0xffffffff);
  return context.callOwning(
    'streamCreateMasked',
    [mask.length, new Uint8Array(mask.buffer)],
    'streamDestroy',
  )[0];
}
