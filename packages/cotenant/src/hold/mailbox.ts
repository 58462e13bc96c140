import type { Memory } from '@gpu/hip-native';
import type { CoveringGrid } from './pools.js';

/** Offsets in `Mailbox` of kernels/mailbox.h, in 32-bit words. */
const WORD = {
  control: 0,
  ready: 32,
  ending: 33,
  moved: 34,
  readyAt: 36,
  endedAt: 38,
  chosen: 64,
  records: 320,
  surplus: 4416,
  poolOfUnit: 4672,
};
const RECORD_WORDS = 4;
const UNIT_ID_LIMIT = 8192;
const [STOP_BIT, RENEWAL, EXPIRED] = [1, 2, 2];

export const BLOCK_SIZE = 256;
export const TILE_PAIR_BYTES = 65536;
export const MAILBOX_BYTES = 4 * WORD.poolOfUnit + UNIT_ID_LIMIT;
export const COUNTERS_BYTES = 1280;

/** The host's side of the mapped memory through which it talks to the hold kernel. */
export class Mailbox {
  readonly #words: Uint32Array;
  readonly #poolOfUnit: Uint8Array;

  constructor(readonly memory: Memory<'mapped'>) {
    this.#words = memory.view(Uint32Array);
    this.#poolOfUnit = memory.view(Uint8Array).subarray(4 * WORD.poolOfUnit);
  }

  /** Readies it for a launch. */
  reset({ chosen, surplus }: CoveringGrid, blocks: number): void {
    this.#words.fill(0, 0, WORD.records + blocks * RECORD_WORDS);
    for (const unit of chosen) this.#words[WORD.chosen + (unit >> 5)]! |= 1 << (unit % 32);
    this.#words.fill(0, WORD.surplus, surplus.length > 0 ? undefined : WORD.poolOfUnit);
    for (const [index, { pool, blocks: extra }] of surplus.entries()) {
      this.#words[WORD.surplus + index + 1] = extra;
      for (const unit of pool) this.#poolOfUnit[unit] = index + 1;
    }
  }

  stop(): void {
    Atomics.or(this.#words, WORD.control, STOP_BIT);
  }

  renew(): void {
    Atomics.add(this.#words, WORD.control, RENEWAL);
  }

  get ready(): boolean {
    return Atomics.load(this.#words, WORD.ready) !== 0;
  }

  /** Every block has left. */
  get ended(): boolean {
    return Atomics.load(this.#words, WORD.ending) !== 0;
  }

  get expired(): boolean {
    return Atomics.load(this.#words, WORD.ending) === EXPIRED;
  }

  get moved(): boolean {
    return Atomics.load(this.#words, WORD.moved) !== 0;
  }

  /** From when all were resident to when the last left. */
  get heldTicks(): number {
    return Number(this.#wide(WORD.endedAt) - this.#wide(WORD.readyAt));
  }

  /** The unit of each block that stays. */
  units(blocks: number): number[] {
    return Array.from({ length: blocks }, (_, rank) => this.#words[WORD.records + rank * RECORD_WORDS]!);
  }

  bytesMoved(blocks: number): number {
    let bytes = 0n;
    for (let rank = 0; rank < blocks; rank++) bytes += this.#wide(WORD.records + rank * RECORD_WORDS + 2);
    return Number(bytes);
  }

  #wide(word: number): bigint {
    return BigInt(this.#words[word]!) | (BigInt(this.#words[word + 1]!) << 32n);
  }
}
