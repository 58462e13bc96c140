import { Allocation } from './allocation.js';
import type { Device } from './device.js';
import type { Stream } from './stream.js';
import type { WaitOptions } from './wait.js';

/** Large enough to fill the link, and small enough that copying one takes under a millisecond of the event loop. */
const chunkBytes = 4 * 2 ** 20;
const keptChunks = 2;

/** One direction of a transfer, a piece at a time. */
export interface Transfer {
  readonly bytes: number;
  /** Queues the copy of a piece between the device and `chunk`, whose pinned bytes are at `address`. */
  start(chunk: Uint8Array, address: number, offset: number): void;
  /** Runs once that copy is done. */
  finish?(chunk: Uint8Array, offset: number): void;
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
    const pieces = Math.ceil(transfer.bytes / chunkBytes);
    const chunks: Allocation[] = [];
    const inFlight: (() => Promise<void>)[] = [];
    try {
      while (chunks.length < Math.min(pieces, 2)) {
        chunks.push(
          this.#free.pop() ?? (await Allocation.create(this.device, 'pinned', chunkBytes, options)),
        );
      }
      for (let piece = 0; piece < pieces; piece++) {
        if (inFlight.length === chunks.length) await inFlight.shift()!();
        inFlight.push(
          this.#start(transfer, chunks[piece % chunks.length]!, piece * chunkBytes, stream, options),
        );
      }
      for (const finish of inFlight) await finish();
      this.#free.push(...chunks.splice(0, Math.max(0, keptChunks - this.#free.length)));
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
      ...chunk.window(0, chunkBytes),
      Math.min(chunkBytes, transfer.bytes - offset),
    );
    transfer.start(bytes, chunk.hostAddress, offset);
    const copied = stream.record();
    return async () => {
      using event = copied;
      await event.synchronize(options);
      transfer.finish?.(bytes, offset);
    };
  }
}
