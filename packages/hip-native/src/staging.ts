import { GpuError } from '@gpu/core';
import { Allocation, LARGEST_VIEW_BYTES } from './allocation.js';
import type { Device } from './device.js';
import type { Stream } from './stream.js';
import type { TypedArray } from './typed-array.js';
import type { WaitOptions } from './wait.js';

/** Large enough to fill the link, and small enough that copying one takes under a millisecond of the event loop. */
const CHUNK_BYTES = 4 * 2 ** 20;
const KEPT_CHUNKS = 2;

/** As the array's owner sees it: a read fills the array. */
export type Direction = 'read' | 'write';

/** A copy between an array and the device. */
export interface Transfer {
  readonly direction: Direction;
  readonly array: TypedArray;
  /** The array's size when the copy was asked for. */
  readonly bytes: number;
  /** Queues the copy of a piece between the device and the pinned bytes at `address`. */
  queueCopy(address: number, offset: number, length: number): void;
}

function copyPiece(direction: Direction, array: TypedArray, offset: number, pinned: Uint8Array): void {
  if (array.byteLength < offset + pinned.length) {
    throw new GpuError('invalid-argument', 'The array was detached during the copy.');
  }
  const piece = new Uint8Array(array.buffer, array.byteOffset + offset, pinned.length);
  if (direction === 'read') piece.set(pinned);
  else pinned.set(piece);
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

/**
 * Moves JavaScript's memory to and from the device through pinned chunks. Given that memory directly, a driver
 * blocks until the copy is done, and could write to an array that has been collected.
 */
export class Staging {
  readonly #free: Allocation[] = [];

  constructor(private readonly device: Device) {}

  /** Two chunks take turns, so that the host fills or empties one while the other is on the link. */
  async run(transfer: Transfer, stream: Stream, options: WaitOptions): Promise<void> {
    const pieces = Math.ceil(transfer.bytes / CHUNK_BYTES);
    const chunks: Allocation[] = [];
    const inFlight: (() => Promise<void>)[] = [];
    try {
      while (chunks.length < Math.min(pieces, 2)) {
        chunks.push(
          this.#free.pop() ?? (await Allocation.create(this.device, 'pinned', CHUNK_BYTES, options)),
        );
      }
      for (let piece = 0; piece < pieces; piece++) {
        if (inFlight.length === chunks.length) await inFlight.shift()!();
        inFlight.push(
          this.#start(transfer, chunks[piece % chunks.length]!, piece * CHUNK_BYTES, stream, options),
        );
      }
      for (const finish of inFlight) await finish();
      this.#free.push(...chunks.splice(0, Math.max(0, KEPT_CHUNKS - this.#free.length)));
    } finally {
      // After a failure a copy may still be using them, so they are not kept.
      for (const chunk of chunks) chunk.resource.dispose();
    }
  }

  #start(
    transfer: Transfer,
    chunk: Allocation,
    offset: number,
    stream: Stream,
    options: WaitOptions,
  ): () => Promise<void> {
    const bytes = new Uint8Array(
      ...chunk.window(0, CHUNK_BYTES),
      Math.min(CHUNK_BYTES, transfer.bytes - offset),
    );
    const { direction, array } = transfer;
    if (direction === 'write') copyPiece(direction, array, offset, bytes);
    transfer.queueCopy(chunk.hostAddress, offset, bytes.length);
    const copied = stream.record();
    return async () => {
      using event = copied;
      await event.synchronize(options);
      chunk.resource.assertLive();
      if (direction === 'read') copyPiece(direction, array, offset, bytes);
    };
  }
}
