/** The blocks of a memory pool, and when each can be used again. */
import type { Allocation } from './allocation.js';
import type { Context } from './context.js';
import type { Device } from './device.js';
import { GpuEvent } from './event.js';
import { warnOfRelease } from './release-queue.js';

const LEAST_STEP_BYTES = 512;
const LARGEST_STEP_BYTES = 32 * 2 ** 20;

/** Sizes are rounded up by at most an eighth, so that requests of nearly one size share their blocks. */
export function blockBytesFor(bytes: number): number {
  const eighth =
    bytes < 8 * LARGEST_STEP_BYTES ? 1 << Math.max(0, 28 - Math.clz32(bytes)) : LARGEST_STEP_BYTES;
  const step = Math.max(LEAST_STEP_BYTES, eighth);
  return Math.max(1, Math.ceil(bytes / step)) * step;
}

/** It is apart from the handle that users hold, so that a pool that is dropped can be collected. */
export class PoolBlocks {
  usedBytes = 0;
  idleBytes = 0;
  /** Blocks that only the pool's own stream may still be using, by size. */
  readonly #ready = new Map<number, Allocation[]>();
  /** Blocks that other streams may still be using, until those reach these events. */
  #cooling: { block: Allocation; ends: GpuEvent[] }[] = [];

  constructor(
    readonly device: Device,
    /** The driver's handle of the pool's stream. */
    readonly stream: number,
  ) {}

  /** An idle block of this size, if there is one. */
  take(bytes: number): Allocation | undefined {
    const block = this.#ready.get(bytes)?.pop() ?? this.#takeCooled(bytes);
    if (block) this.idleBytes -= bytes;
    return block;
  }

  /** Keeps a block for later, once the work that `others` have now is done. */
  keep(block: Allocation, others: readonly number[] | undefined): void {
    if (others?.length) {
      this.#cooling.push({ block, ends: others.map((stream) => new GpuEvent(this.device, stream, false)) });
    } else {
      const ready = this.#ready.get(block.bytes);
      if (ready) ready.push(block);
      else this.#ready.set(block.bytes, [block]);
    }
    this.idleBytes += block.bytes;
  }

  /** Gives the idle blocks back to the driver. */
  trim(): void {
    const blocks = [...[...this.#ready.values()].flat(), ...this.#cooling.map(({ block }) => block)];
    for (const { ends } of this.#cooling) for (const end of ends) end.dispose();
    this.#ready.clear();
    this.#cooling = [];
    this.idleBytes = 0;
    for (const block of blocks) block.resource.dispose();
  }

  #takeCooled(bytes: number): Allocation | undefined {
    const at = this.#cooling.findIndex(
      ({ block, ends }) => block.bytes === bytes && ends.every((end) => end.isDone()),
    );
    if (at < 0) return undefined;
    const [{ block, ends }] = this.#cooling.splice(at, 1) as [{ block: Allocation; ends: GpuEvent[] }];
    for (const end of ends) end.dispose();
    return block;
  }
}

/**
 * One owner's use of a block. The pool's stream keeps the work of one owner behind that of the last by itself. This
 * does the same for other streams.
 */
export class Lease {
  /** The other streams that it was used on. */
  #others: Set<number> | undefined;
  /** Where it was used is not known: by any stream of this device, or by another device. */
  #escaped: 'device' | 'peer' | undefined;

  constructor(
    private readonly pool: PoolBlocks,
    private readonly block: Allocation,
    /** Whether the pool's stream may still hold work of the block's last owner. */
    private readonly reused: boolean,
  ) {
    pool.usedBytes += block.bytes;
  }

  /** Comes before any work on the block is queued on a stream, which is one of `user`'s. */
  useOn(stream: number, user: Context): void {
    const { pool } = this;
    if (stream === pool.stream || this.#others?.has(stream)) return;
    const { resource } = pool.device;
    if (this.reused) {
      using earlier = new GpuEvent(pool.device, pool.stream, false);
      user.call('streamWaitEvent', stream, GpuEvent.handleOf(earlier, 'event', resource), 0);
    }
    if (user !== resource.context) this.#escaped = 'peer';
    (this.#others ??= new Set()).add(stream);
  }

  /** Its address is now the user's, to hand to any kernel. */
  escape(): void {
    this.#escaped ??= 'device';
  }

  end(): void {
    const { pool, block } = this;
    pool.usedBytes -= block.bytes;
    if (block.resource.disposed || this.#escaped === 'peer') return block.resource.dispose();
    const { streams } = block.resource.context;
    const used = this.#escaped ? streams : this.#others;
    try {
      pool.keep(block, used && [...used].filter((other) => other !== pool.stream && streams.has(other)));
    } catch (error) {
      warnOfRelease(error);
      // With no event to say when it is idle, it goes the way of other memory, which needs none.
      block.resource.dispose();
    }
  }
}
