import type { GpuEvent, Stream, WaitOptions } from '@gpu/hip-native';

/** How a pass over a working set is watched. */
export interface PassOptions extends WaitOptions {
  /** Called with the bytes that the device has finished so far. */
  readonly onProgress?: (doneBytes: number) => void;
}

/** Well ahead of the device, and well short of the depth at which a driver's queue blocks its caller. */
const mostInFlight = 48;

/** The pieces of a pass that are queued and not yet done. */
export class InFlight implements Disposable {
  readonly #pieces: { readonly end: GpuEvent; readonly bytes: number }[] = [];
  #doneBytes = 0;

  constructor(private readonly options: PassOptions) {}

  /** Notes that the work queued on `stream` finishes `bytes` more, and waits if the host is too far ahead. */
  async add(stream: Stream, bytes: number): Promise<void> {
    this.#pieces.push({ end: stream.record(), bytes });
    if (this.#pieces.length > mostInFlight) await this.#finishOldest();
  }

  async drain(): Promise<void> {
    while (this.#pieces.length > 0) await this.#finishOldest();
  }

  async #finishOldest(): Promise<void> {
    const { timeoutMs, signal, onProgress } = this.options;
    const { end, bytes } = this.#pieces[0]!;
    await end.synchronize({ timeoutMs, signal });
    this.#pieces.shift();
    end.dispose();
    this.#doneBytes += bytes;
    onProgress?.(this.#doneBytes);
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
