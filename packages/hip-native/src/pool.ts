import { Allocation } from './allocation.js';
import type { Device } from './device.js';
import { filled, Memory, type OnStream } from './memory.js';
import { blockBytesFor, Lease, PoolBlocks } from './pool-blocks.js';
import type { Resource } from './resource.js';
import { Stream } from './stream.js';
import { arrayTypeOf, typedArray, type ArrayType, type TypedArray } from './typed-array.js';
import { requireInteger, requireObject } from './validate.js';
import { waitLimits, type WaitOptions } from './wait.js';

function poolResource(parent: Resource, blocks: PoolBlocks): Resource {
  const { pools } = parent.context;
  pools.add(blocks);
  return parent.child('pool', () => {
    pools.delete(blocks);
    blocks.trim();
  });
}

/**
 * Device memory that is kept when it is disposed of, and given out again with no call to the driver and no wait for the
 * device. What it keeps is not free in `memoryInfo()`, nor to any other process.
 */
export class MemoryPool implements Disposable {
  /** The stream that its memory is meant for. Disposing of that stream disposes of the pool. */
  readonly stream: Stream;
  readonly #blocks: PoolBlocks;
  readonly #resource: Resource;

  /** @internal */
  constructor(
    readonly device: Device,
    options: OnStream,
  ) {
    this.stream = requireObject('options', options).stream ?? device.stream;
    this.#blocks = new PoolBlocks(device, Stream.handleOf(this.stream, device.resource.live()).value);
    this.#resource = poolResource(Stream.resourceOf(this.stream), this.#blocks).tiedTo(this);
  }

  /** The size of the blocks that are in use. A block may be up to an eighth larger than was asked for. */
  get usedBytes(): number {
    return this.#blocks.usedBytes;
  }

  /** The size of the blocks that it keeps for later. */
  get idleBytes(): number {
    return this.#blocks.idleBytes;
  }

  /** Allocates device memory. Its content is not defined. */
  async alloc(bytes: number, options?: WaitOptions): Promise<Memory<'device', Uint8Array>> {
    return this.#lend(requireInteger('bytes', bytes, 0), Uint8Array, options);
  }

  /** Allocates device memory, and copies an array to it, by default on the pool's stream. */
  async upload<T extends TypedArray>(
    data: T,
    options: OnStream & WaitOptions = {},
  ): Promise<Memory<'device', T>> {
    const memory = await this.#lend(typedArray('data', data).byteLength, arrayTypeOf(data), options);
    return filled(memory, data, { ...options, stream: options.stream ?? this.stream });
  }

  /** Frees the idle blocks, once the device is idle. An allocation in this thread that finds no room does so too. */
  trim(): void {
    this.#blocks.trim();
  }

  /** Disposes of all its memory, that in use too. */
  dispose(): void {
    this.#resource.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #lend<T extends TypedArray>(
    bytes: number,
    type: ArrayType<T>,
    options: WaitOptions | undefined,
  ): Memory<'device', T> | Promise<Memory<'device', T>> {
    this.#resource.assertLive();
    if (options !== undefined) waitLimits('the allocation', options);
    const size = blockBytesFor(bytes);
    const idle = this.#blocks.take(size);
    if (idle) return this.#wrap(new Lease(this.#blocks, idle, true), idle, bytes, type);
    return Allocation.create(this.device, 'device', size, options ?? {}).then((block) => {
      if (this.#resource.disposed) block.resource.dispose();
      return this.#wrap(new Lease(this.#blocks, block, false), block, bytes, type);
    });
  }

  #wrap<T extends TypedArray>(
    lease: Lease,
    { device, deviceAddress }: Allocation,
    bytes: number,
    type: ArrayType<T>,
  ): Memory<'device', T> {
    const resource = this.#resource.child('device memory', lease.end.bind(lease));
    const backing = { device, resource, kind: 'device', deviceAddress, lease, keptAlive: this } as const;
    resource.tiedTo(backing);
    return new Memory(backing, bytes, type);
  }
}
