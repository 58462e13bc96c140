/** Copies between JavaScript's arrays and pinned memory. */
import { availableParallelism } from 'node:os';
import { GpuError } from '@gpu/core';
import { addon } from './addon.js';
import { LARGEST_VIEW_BYTES } from './allocation.js';
import type { TypedArray } from './typed-array.js';

/** As the array's owner sees it: a read fills the array. */
export type Direction = 'read' | 'write';

/** Waking other threads for less than this costs more than it saves. */
const SHARED_FROM_BYTES = 4 * 2 ** 20;
let cores: number | undefined;

/** Copies between `pinned`, all of it, and the array's bytes from `offset` on. */
export function copyPiece(direction: Direction, array: TypedArray, offset: number, pinned: Uint8Array): void {
  if (array.byteLength < offset + pinned.length) {
    throw new GpuError('invalid-argument', 'The array was detached during the copy.');
  }
  const piece = new Uint8Array(array.buffer, array.byteOffset + offset, pinned.length);
  const [to, from] = direction === 'read' ? [piece, pinned] : [pinned, piece];
  if (pinned.length < SHARED_FROM_BYTES) to.set(from);
  else addon().copy(to, from, (cores ??= availableParallelism()));
}

/** Copies between an array and memory that is pinned already, which `view` shows a piece at a time. */
export function copyOnHost(
  direction: Direction,
  array: TypedArray,
  bytes: number,
  view: (offset: number, length: number) => Uint8Array,
): void {
  for (let offset = 0; offset < bytes; offset += LARGEST_VIEW_BYTES) {
    copyPiece(direction, array, offset, view(offset, Math.min(LARGEST_VIEW_BYTES, bytes - offset)));
  }
}
