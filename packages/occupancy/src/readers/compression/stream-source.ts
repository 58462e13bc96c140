import {
  corrupt,
  MAX_IMAGE_BYTES,
  memorySource,
  requireRange,
  requireSize,
  type ByteSource,
} from '@gpu/core/binary';

export function wrongSize(size: number): Error {
  return corrupt(`the compressed data does not yield the ${size} bytes that its header states`);
}

/** The output of a decompressor as a source. No read may start before the one that came before it. */
export class StreamSource implements ByteSource {
  readonly start = 0;
  /** The bytes from `heldFrom` that have come from the decompressor and may be read again. */
  private held: Uint8Array[] = [];
  private heldFrom = 0;
  private produced = 0;

  constructor(
    private readonly chunks: Iterator<Uint8Array>,
    readonly size: number,
  ) {}

  read(offset: number, length: number, what: string): Uint8Array {
    return this.copy(offset, length, what, true);
  }

  /** A slice is copied out of the stream, and what it covers cannot be read again. */
  slice(offset: number, length: number, what: string): ByteSource {
    return memorySource(this.copy(offset, length, what, false));
  }

  /** Runs the decompressor to its end, where it checks the data and frees its memory. */
  finish(): void {
    while (this.next());
    if (this.produced !== this.size) throw wrongSize(this.size);
  }

  private next(): Uint8Array | undefined {
    const step = this.chunks.next();
    if (step.done) return undefined;
    this.produced += step.value.length;
    if (this.produced > this.size) throw wrongSize(this.size);
    return step.value;
  }

  private copy(offset: number, length: number, what: string, keep: boolean): Uint8Array {
    requireRange(this.size, offset, length, what);
    requireSize(what, length, MAX_IMAGE_BYTES);
    if (offset < this.heldFrom) throw corrupt(`${what} is out of order in the compressed data`);
    const bytes = new Uint8Array(length);
    const end = offset + length;
    const earlier = this.held;
    let position = this.heldFrom;
    this.held = [];
    while (position < end || earlier.length > 0) {
      const chunk = earlier.shift() ?? this.next();
      if (!chunk) throw wrongSize(this.size);
      const from = Math.max(offset - position, 0);
      if (from < chunk.length && position < end)
        bytes.set(chunk.subarray(from, end - position), position + from - offset);
      position += chunk.length;
      if (position > (keep ? offset : end)) this.held.push(chunk);
      else this.heldFrom = position;
    }
    return bytes;
  }
}
