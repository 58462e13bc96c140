import { GpuError } from '@gpu/core';
import { addon, lastResult, unboundContext } from './addon.js';
import type { Context } from './context.js';

/** Zeroed bytes on the C heap, for what a driver keeps pointing at after a call, or reads off the event loop. */
export class HeapBlock {
  readonly address: number;
  readonly bytes: Buffer;

  constructor(
    private readonly context: Context,
    size: number,
  ) {
    this.address = addon().allocate(size);
    if (this.address === 0) throw new GpuError('out-of-memory', `The host has no room for ${size} bytes.`);
    context.native.own(addon().freeFunction, this.address);
    this.bytes = Buffer.from(addon().view(this.address, size));
  }

  /** Writes a pointer or a size. */
  writeWord(offset: number, word: number): void {
    this.bytes.writeBigUInt64LE(BigInt(word), offset);
  }

  free(): void {
    addon().detach(this.bytes.buffer as ArrayBuffer);
    this.context.native.disown(addon().freeFunction, this.address);
    unboundContext().call(addon().freeFunction, Float64Array.of(this.address), 0, 0, lastResult);
  }
}
