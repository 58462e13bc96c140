/** The host's own way to a working set, which shares no kernel, addressing or arithmetic with the device's. */
import { roundDown } from '@gpu/core';
import type { Region, WaitOptions } from '@gpu/hip-native';
import { GiB, KiB, MiB, PAGE_BYTES, pieces } from '../sizes.js';
import { slicesOf } from '../staging/parts.js';
import type { WordCounts } from './kernels.js';
import { writeDue, type Values } from './values.js';

type Window = readonly [byteOffset: number, byteLength: number];

/** Up to this size, the host compares every word. */
const SMALL_BYTES = 64 * MiB;
const SAMPLE_BYTES = 64 * KiB;
const SAMPLES_OF_REGION = 128;

function viewOf(region: Region): Int32Array {
  return (region as Region<'pinned' | 'mapped' | 'managed'>).view(Int32Array);
}

async function wordsOf(region: Region, options: WaitOptions): Promise<Int32Array> {
  return region.kind === 'device' ? region.readAs(Int32Array, options) : viewOf(region);
}

/** Sets every word: from the host wherever the host can reach it, so that managed pages start there. */
export function fillConstant(regions: readonly Region[], word: number): void {
  for (const region of regions) {
    if (region.kind === 'device') region.fill(word);
    else for (const piece of pieces(region.byteLength, GiB)) viewOf(region.slice(...piece)).fill(word);
  }
}

export async function readWord(
  regions: readonly Region[],
  offset: number,
  options: WaitOptions,
): Promise<number> {
  const [first] = slicesOf(regions, offset, 4);
  return (await wordsOf(first![0], options))[0]! >>> 0;
}

export async function writeWord(
  regions: readonly Region[],
  offset: number,
  word: number,
  options: WaitOptions,
): Promise<void> {
  for (const [slice] of slicesOf(regions, offset, 4)) {
    if (slice.kind === 'device') await slice.write(Int32Array.of(word), options);
    else viewOf(slice)[0] = word;
  }
}

/** Samples are spread evenly, and include both ends. */
function windowsOf(bytes: number, whole: boolean): Window[] {
  if (whole || bytes <= SAMPLE_BYTES * SAMPLES_OF_REGION) return [...pieces(bytes, MiB)];
  return Array.from({ length: SAMPLES_OF_REGION }, (_, at) => [
    roundDown(((bytes - SAMPLE_BYTES) * at) / (SAMPLES_OF_REGION - 1), PAGE_BYTES),
    SAMPLE_BYTES,
  ]);
}

function bytesOf(words: Int32Array): Buffer {
  return Buffer.from(words.buffer, words.byteOffset, words.byteLength);
}

/** Compares samples of each region with what is due, or all of it if `whole` is set or there is little. */
export async function verifyOnHost(
  regions: readonly Region[],
  values: Values,
  options: WaitOptions & { readonly whole: boolean; readonly onProgress: (doneBytes: number) => void },
): Promise<WordCounts> {
  const whole = options.whole || regions.reduce((sum, { byteLength }) => sum + byteLength, 0) <= SMALL_BYTES;
  const tally = { examinedWords: 0, badWords: 0, firstBadOffset: Infinity };
  const scratch = new Int32Array(MiB / 4);
  let base = 0;
  for (const region of regions) {
    for (const [start, bytes] of windowsOf(region.byteLength, whole)) {
      const seen = await wordsOf(region.slice(start, bytes), options);
      const due = writeDue(scratch.subarray(0, bytes / 4), base + start, values);
      tally.examinedWords += seen.length;
      options.onProgress(base + start + bytes);
      if (bytesOf(seen).equals(bytesOf(due))) continue;
      for (let at = 0; at < due.length; at++) {
        if (seen[at] !== due[at] && tally.badWords++ === 0) tally.firstBadOffset = base + start + 4 * at;
      }
    }
    base += region.byteLength;
  }
  return tally;
}
