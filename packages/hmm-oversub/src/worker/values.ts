/** What a working set holds after each pass, in the host's own arithmetic. */
import type { Pattern } from '../workload.js';

/** Every word is its first value, which `seed` and its position decide, times `scale` plus `shift`. */
export interface Values {
  readonly seed: number;
  readonly scale: number;
  readonly shift: number;
}

const CONSTANT_START = 2.5;
export const CONSTANT_STEP = 10;

function bitsOf(value: number): number {
  return new Uint32Array(Float32Array.of(value).buffer)[0]!;
}

/** What pass `pass` does to unique values. No two are alike, so one done twice cannot make up for one lost. */
export function stepOf(pass: number): { scale: number; shift: number } {
  return { scale: 0x2c9277b5, shift: Math.imul(2 * pass + 1, 0x61c88647) >>> 0 };
}

/** The values after `passes` passes that write. */
export function valuesAfter(pattern: Pattern, seed: number, passes: number): Values {
  if (pattern === 'constant')
    return { seed, scale: 0, shift: bitsOf(CONSTANT_START + CONSTANT_STEP * passes) };
  let [scale, shift] = [1, 0];
  for (let pass = 0; pass < passes; pass++) {
    const step = stepOf(pass);
    scale = Math.imul(scale, step.scale) >>> 0;
    shift = (Math.imul(shift, step.scale) + step.shift) >>> 0;
  }
  return { seed, scale, shift };
}

/** Fills `words` with what is due from `byteOffset` on. Both are whole vectors of 16 bytes. */
export function writeDue(words: Int32Array, byteOffset: number, { seed, scale, shift }: Values): Int32Array {
  if (scale === 0) return words.fill(shift);
  const gap = Math.imul(0x27d4eb2f, scale);
  let low = (byteOffset / 16) | 0;
  let high = Math.floor(byteOffset / 2 ** 36);
  for (let at = 0; at < words.length; at += 4) {
    let hash = (Math.imul(low, 0x9e3779b1) + seed) | 0;
    hash = (Math.imul(hash ^ (hash >>> 16), 0x85ebca6b) + high) | 0;
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    const first = (Math.imul(hash ^ (hash >>> 16), scale) + shift) | 0;
    words[at] = first;
    words[at + 1] = first + gap;
    words[at + 2] = first + 2 * gap;
    words[at + 3] = first + 3 * gap;
    low = (low + 1) | 0;
    if (low === 0) high++;
  }
  return words;
}
