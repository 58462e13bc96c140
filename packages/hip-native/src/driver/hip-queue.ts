import { roundUp } from '@gpu/core';
import type { Context } from '../context.js';

/**
 * Makes a stream with a hardware queue of its own. HIP spreads ordinary streams over four queues, where one
 * can wait behind another's kernel; a stream with a CU mask never shares, even if the mask allows every CU.
 * It is a blocking stream: other code's work on the null stream waits for it.
 */
export function createDedicatedStream(context: Context): number {
  // A process-wide mask may hide some units from the count, and the runtime drops the bits beyond the last, so
  // there are bits to spare.
  return createMaskedStream(context, roundUp(2 * context.info.units, 32));
}

/** A stream on the first units of the mask. Its bits run over the dies and engines in turn, so those are balanced. */
export function createMaskedStream(context: Context, units: number): number {
  // Words that a mask lacks might be taken as set.
  const mask = new Uint8Array(roundUp(Math.max(units, context.info.units), 32) / 8);
  for (let unit = 0; unit < units; unit++) mask[unit >> 3]! |= 1 << (unit % 8);
  return context.callOwning('streamCreateMasked', [mask.length / 4, mask], 'streamDestroy')[0];
}
