import {
  formatSize,
  GpuError,
  InputError,
  invalid,
  parseSize,
  requireInteger,
  requireOneOf,
} from '@gpu/core';
import type { Device, Region, TypedArray, WaitOptions } from '@gpu/hip-native';
import { types } from 'node:util';
import { availableHostMemory } from '../plan/host-memory.js';
import { pinnedLimit } from '../plan/pinned-limit.js';
import { fitOnHost, fitPinned } from '../plan/plan.js';
import { spendableOnDevice } from '../plan/survey.js';
import { GiB, pieces } from '../sizes.js';
import { InFlight } from './in-flight.js';
import { deviceBytesOf, stagedLayout, type Layout } from './layout.js';
import { slicesOf } from './parts.js';
import { Pipeline, type Chunk, type Use } from './pipeline.js';

/** How a {@link StagedArray} is laid out. A size is in bytes, or a string such as `90GiB`. */
export interface StageOptions extends WaitOptions {
  /** The most device memory to take. The default is nearly all that is free. */
  readonly budget?: number | string;
  /** The size of an element, or of a row, that no chunk may split. The default is 1. */
  readonly itemBytes?: number;
  /** The size of the chunks that cross the link. The default is up to 64 MiB. */
  readonly chunkSize?: number | string;
}

/** How one pass over a {@link StagedArray} runs. The timeout is for each wait, not for the whole pass. */
export interface ForEachOptions extends WaitOptions {
  /** Called with the bytes that the device has finished so far. */
  readonly onProgress?: (doneBytes: number) => void;
  /** The default is `read-write`. With `read` kernels must write nothing, and with `write` every byte. */
  readonly use?: Use;
}

/** Bytes that may outnumber the device's, from {@link stageArray}. Their content is not defined at first. */
export class StagedArray implements Disposable {
  readonly byteLength: number;
  readonly #pipeline: Pipeline;
  #busy = false;

  /** @internal */
  constructor(
    pipeline: Pipeline,
    /** Which of its bytes are where. */
    readonly layout: Layout,
  ) {
    this.#pipeline = pipeline;
    this.byteLength = layout.residentBytes + layout.overflowBytes;
  }

  /**
   * Calls `launch` once for each chunk, in no set order, to queue kernels on `device.stream`. Copies both ways
   * overlap those kernels. It resolves when all is done; if it rejects, some chunks have been visited and some not.
   */
  async forEach(launch: (chunk: Chunk) => void, options: ForEachOptions = {}): Promise<void> {
    if (typeof launch !== 'function') throw invalid('launch', 'a function', launch);
    const use = requireOneOf('use', options.use ?? 'read-write', ['read-write', 'read', 'write']);
    const { timeoutMs, signal } = options;
    const visit = (chunk: Chunk): void => {
      if (signal?.aborted) throw new GpuError('aborted', 'The pass was aborted.', { cause: signal.reason });
      const result: unknown = launch(chunk);
      if (!types.isPromise(result)) return;
      result.catch(() => {});
      throw invalid(
        'launch',
        'a function that queues its work at once, before the chunk leaves',
        'an async one',
      );
    };
    await this.#alone(async () => {
      using inFlight = new InFlight(options);
      await this.#pipeline.queue(visit, use, inFlight);
      await inFlight.drain();
      await this.#pipeline.resident.device.stream.synchronize({ timeoutMs, signal });
    });
  }

  /** Copies an array into this one, from `byteOffset` on. */
  async write(data: TypedArray, byteOffset = 0, options: WaitOptions = {}): Promise<void> {
    await this.#transfer(data, byteOffset, (slice, bytes) => slice.write(bytes, options));
  }

  /** Fills an array from this one, from `byteOffset` on. */
  async readInto<T extends TypedArray>(target: T, byteOffset = 0, options: WaitOptions = {}): Promise<T> {
    await this.#transfer(target, byteOffset, (slice, bytes) => slice.readInto(bytes, options));
    return target;
  }

  dispose(): void {
    this.#pipeline[Symbol.dispose]();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  async #transfer(
    array: TypedArray,
    byteOffset: number,
    copy: (slice: Region, bytes: Uint8Array) => Promise<unknown>,
  ): Promise<void> {
    if (!types.isTypedArray(array)) throw invalid('the array', 'a typed array', array);
    requireInteger("the array's size in bytes", array.byteLength, 0, this.byteLength);
    requireInteger('byteOffset', byteOffset, 0, this.byteLength - array.byteLength);
    const regions = [this.#pipeline.resident, this.#pipeline.overflow];
    await this.#alone(async () => {
      for (const [start, length] of pieces(array.byteLength, GiB)) {
        for (const [slice, offset] of slicesOf(regions, byteOffset + start, length)) {
          await copy(
            slice,
            new Uint8Array(array.buffer, array.byteOffset + start + offset, slice.byteLength),
          );
        }
      }
    });
  }

  async #alone(work: () => Promise<void>): Promise<void> {
    if (this.#busy)
      throw new InputError('array-busy', 'A staged array does one thing at a time: await the last.');
    this.#busy = true;
    try {
      await work();
    } finally {
      this.#busy = false;
    }
  }
}

/**
 * Allocates an array that may be larger than the device: what fits stays there, and the rest is pinned on the host.
 *
 * @throws An `InputError` with the numbers, before it allocates, if either side has too little memory.
 */
export async function stageArray(
  device: Device,
  size: number | string,
  options: StageOptions = {},
): Promise<StagedArray> {
  const { budget, chunkSize, timeoutMs, signal } = options;
  const itemBytes = requireInteger('itemBytes', options.itemBytes ?? 1, 1);
  const bytes = parseSize(size);
  if (bytes === 0 || bytes % itemBytes !== 0) {
    throw invalid('size', `a positive multiple of itemBytes (${itemBytes})`, size);
  }
  const askedChunkBytes =
    chunkSize === undefined ? undefined : requireInteger('chunkSize', parseSize(chunkSize, 'chunkSize'), 1);
  await device.waitForFrees();
  const usable = spendableOnDevice(device.memoryInfo().freeBytes);
  const layout = stagedLayout(
    bytes,
    Math.min(usable, budget === undefined ? Infinity : parseSize(budget, 'budget')),
    itemBytes,
    askedChunkBytes,
  );

  const sharedBytes = device.info.memoryFromHost ? deviceBytesOf(layout) : 0;
  fitOnHost(
    layout.overflowBytes + sharedBytes,
    `${formatSize(layout.overflowBytes)} of it pinned`,
    availableHostMemory(),
  );
  if (layout.overflowBytes > 0) fitPinned(layout.overflowBytes, await pinnedLimit(device));
  return new StagedArray(await Pipeline.create(device, layout, { timeoutMs, signal }), layout);
}
