import { GpuError } from '@gpu/core';
import { bounded, type WaitOptions } from './wait.js';

/** A stream does its copies one by one, so more at once would only pin more memory. */
const TRANSFERS_AT_ONCE = 4;

/** The transfers of one stream: how many are running, and how to start each of those that wait. */
export class Turns {
  /** A timeout is for one piece, so a transfer goes on waiting as long as this grows. */
  piecesDone = 0;
  #running = 0;
  readonly #waiting = new Set<() => void>();

  /** Gives a promise only if there is no turn free, so that a transfer is otherwise queued before its call returns. */
  take(options: WaitOptions): Promise<void> | undefined {
    if (this.#running === TRANSFERS_AT_ONCE) return this.#wait(options);
    this.#running++;
    return undefined;
  }

  pass(): void {
    const [next] = this.#waiting;
    if (next && this.#waiting.delete(next)) next();
    else this.#running--;
  }

  async #wait(options: WaitOptions): Promise<void> {
    const turn = new Promise<void>((start) => this.#waiting.add(start));
    for (;;) {
      const { piecesDone } = this;
      try {
        return await bounded("the stream's earlier copies", options, () => turn);
      } catch (error) {
        if (error instanceof GpuError && error.code === 'timeout' && this.piecesDone > piecesDone) continue;
        void turn.then(() => this.pass());
        throw error;
      }
    }
  }
}
