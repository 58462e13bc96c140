import { Allocation } from './allocation.js';
import type { Device } from './device.js';
import { waitForStreams } from './event.js';
import { copyPiece, type Direction } from './host-copy.js';
import { Stream } from './stream.js';
import { Turns } from './turns.js';
import type { TypedArray } from './typed-array.js';
import type { WaitOptions } from './wait.js';

/** Large enough to fill the link, and small enough that copying one takes about a millisecond of one core. */
const CHUNK_BYTES = 8 * 2 ** 20;
const KEPT_CHUNKS = 4;

/** A copy between an array and the device. */
export interface Transfer {
  readonly direction: Direction;
  readonly array: TypedArray;
  /** The array's size when the copy was asked for. */
  readonly bytes: number;
  /** Queues the copy of a piece between the device and the pinned bytes at `address`. */
  queueCopy(address: number, offset: number, length: number): void;
}

/**
 * Moves JavaScript's memory to and from the device through pinned chunks. Given that memory directly, a driver
 * blocks until the copy is done, and could write to an array that has been collected.
 */
export class Staging {
  readonly #free: Allocation[] = [];
  readonly #turns = new WeakMap<Stream, Turns>();

  constructor(private readonly device: Device) {}

  async run(transfer: Transfer, stream: Stream, options: WaitOptions): Promise<void> {
    if (transfer.bytes === 0) return;
    let turns = this.#turns.get(stream);
    if (!turns) this.#turns.set(stream, (turns = new Turns()));
    const turn = turns.take(options);
    if (turn) await turn;
    const chunks: Allocation[] = [];
    try {
      while (chunks.length < (transfer.bytes > CHUNK_BYTES ? 2 : 1)) {
        chunks.push(
          this.#free.pop() ?? (await Allocation.create(this.device, 'pinned', CHUNK_BYTES, options)),
        );
      }
      if (chunks.length > 1) await this.#inPieces(transfer, chunks, stream, turns, options);
      else {
        const finish = start(transfer, chunks[0]!, 0);
        const handle = Stream.handleOf(stream, this.device.resource.context).value;
        await waitForStreams(this.device, [handle], options);
        turns.piecesDone++;
        finish();
      }
      this.#free.push(...chunks.splice(0, Math.max(0, KEPT_CHUNKS - this.#free.length)));
    } finally {
      // After a failure a copy may still be using them, so they are not kept.
      for (const chunk of chunks) chunk.resource.dispose();
      turns.pass();
    }
  }

  /** The chunks take turns, so that the host fills or empties one while the other is on the link. */
  async #inPieces(
    transfer: Transfer,
    chunks: Allocation[],
    stream: Stream,
    turns: Turns,
    options: WaitOptions,
  ): Promise<void> {
    const inFlight: (() => Promise<void>)[] = [];
    for (let piece = 0; piece * CHUNK_BYTES < transfer.bytes; piece++) {
      if (inFlight.length === chunks.length) await inFlight.shift()!();
      const finish = start(transfer, chunks[piece % chunks.length]!, piece * CHUNK_BYTES);
      const copied = stream.record();
      inFlight.push(async () => {
        using event = copied;
        await event.synchronize(options);
        turns.piecesDone++;
        finish();
      });
    }
    for (const finish of inFlight) await finish();
  }
}

/** Queues the copy of one piece, and gives what is left to do once the device has made it. */
function start(transfer: Transfer, chunk: Allocation, offset: number): () => void {
  const { direction, array } = transfer;
  const [buffer] = chunk.window(0, CHUNK_BYTES);
  const bytes = new Uint8Array(buffer, 0, Math.min(CHUNK_BYTES, transfer.bytes - offset));
  if (direction === 'write') copyPiece(direction, array, offset, bytes);
  transfer.queueCopy(chunk.hostAddress, offset, bytes.length);
  return () => {
    chunk.resource.assertLive();
    if (direction === 'read') copyPiece(direction, array, offset, bytes);
  };
}
