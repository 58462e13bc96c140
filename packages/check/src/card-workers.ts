import type { DeviceInfo } from '@gpu/hip-native';
import { startWorker, type CheckWorker } from './start-worker.js';

/** The same for the partitions of one GPU, which share its memory, its power and its link. */
export function cardOf({ pciBusId }: DeviceInfo): string {
  return pciBusId.split('.')[0]!;
}

const UNCLAIMED = '';

/** A process for each card, so that ending the one that hangs costs the other cards nothing. */
export class CardWorkers implements AsyncDisposable {
  readonly #workers = new Map<string, CheckWorker>();

  constructor(private readonly onOutput: (text: string) => void) {}

  /** With no card, the first card that asks gets it. Starting a driver is slow, so a lone GPU needs only that one. */
  start(card = UNCLAIMED): CheckWorker {
    const worker = startWorker(this.onOutput);
    this.#workers.set(card, worker);
    return worker;
  }

  /** The card's process, if it has one or one is unclaimed. With `borrow`, another card's will do. */
  find(card: string, borrow: boolean): CheckWorker | undefined {
    for (const owner of [card, UNCLAIMED, ...(borrow ? this.#workers.keys() : [])]) {
      const worker = this.#workers.get(owner);
      if (!worker?.alive) continue;
      this.#workers.delete(owner);
      this.#workers.set(card, worker);
      return worker;
    }
    return undefined;
  }

  /** Waiting for a process's end also frees a GPU that only one process may have. */
  async end(which: (card: string) => boolean): Promise<void> {
    const ending = [...this.#workers].filter(([card]) => which(card));
    for (const [card] of ending) this.#workers.delete(card);
    await Promise.all(ending.map(([, worker]) => worker[Symbol.asyncDispose]()));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.end(() => true);
  }
}
