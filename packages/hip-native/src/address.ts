/**
 * An address or a handle with its two 32-bit halves at hand. On the launch path V8 would otherwise put the number
 * on the heap at each call, and take it apart again for each launch.
 */
export class Address {
  readonly low: number;
  readonly high: number;

  constructor(readonly value: number) {
    this.low = value | 0;
    this.high = (value / 2 ** 32) | 0;
  }

  /** Writes it as two words. */
  writeTo(words: Uint32Array, at: number): void {
    words[at] = this.low;
    words[at + 1] = this.high;
  }
}
