import { waitUntil, type GpuEvent, type Stream, type WaitOptions } from '@gpu/hip-native';

interface PassOptions extends WaitOptions {
  readonly onProgress?: (doneBytes: number) => void;
}

/** Well ahead of the device, and well short of the depth at which a driver's queue blocks its caller. */
const MOST_IN_FLIGHT = 64;

/** The pieces of a pass that are queued and not yet done. */
export class InFlight implements Disposable {
  readonly #pieces: { readonly end: GpuEvent; readonly bytes: number }[] = [];
  #doneBytes = 0;

  constructor(private readonly options: PassOptions) {}

  /** Notes that the work queued on `stream` finishes `bytes` more, and waits if the host is too far ahead. */
  async add(stream: Stream, bytes: number): Promise<void> {
    this.#pieces.push({ end: stream.record(), bytes });
    if (this.#pieces.length >= MOST_IN_FLIGHT) await this.drain(MOST_IN_FLIGHT * 0.75);
  }

  /** Waits until at most `left` pieces are not done. */
  drain(left = 0): Promise<void> {
    return waitUntil("the device's work", () => this.#retire() <= left, this.options);
  }

  #retire(): number {
    while (this.#pieces[0]?.end.isDone()) {
      const { end, bytes } = this.#pieces.shift()!;
      end.dispose();
      this.#doneBytes += bytes;
      this.options.onProgress?.(this.#doneBytes);
    }
    return this.#pieces.length;
  }

  [Symbol.dispose](): void {
    for (const { end } of this.#pieces) end.dispose();
  }
}

/** Makes the later work of `follower` wait for the work that `leader` has now. */
export function follow(follower: Stream, leader: Stream): void {
  using point = leader.record();
  follower.waitFor(point);
}
