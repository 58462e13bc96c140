import { GpuError } from '@gpu/core';
import type { Context } from '../context.js';
import { HeapBlock } from '../heap.js';
import { bundleOf, FAT_BINARY_WRAPPER } from './hip-bundle.js';

/** The wrapper comes first in its block, then the bundle. */
const BUNDLE_OFFSET = 64;

/**
 * A module's image, registered the way a compiled HIP program registers its own. HIP's cluster queries know a
 * kernel only by the host address that it was registered under, never as a module's function.
 */
export class HostStubs {
  readonly #image: HeapBlock;
  readonly #registration: number;
  readonly #stubs = new Map<string, HeapBlock>();

  constructor(
    private readonly context: Context,
    image: Buffer,
  ) {
    const bundle = bundleOf(image, context.info.target);
    this.#image = new HeapBlock(context, BUNDLE_OFFSET + bundle.length);
    this.#image.bytes.writeUInt32LE(FAT_BINARY_WRAPPER.magic, 0);
    this.#image.bytes.writeUInt32LE(FAT_BINARY_WRAPPER.version, 4);
    this.#image.writeWord(8, this.#image.address + BUNDLE_OFFSET);
    this.#image.bytes.set(bundle, BUNDLE_OFFSET);
    [this.#registration] = context.callOwning('registerImage', [this.#image.address], 'unregisterImage');
    if (this.#registration === 0) {
      this.#image.free();
      throw new GpuError('invalid-image', 'HIP would not register this module for a cluster query.');
    }
  }

  /** Any address that is unique to the kernel will do as its stub, so that of its name serves. */
  stub(name: string): number {
    let stub = this.#stubs.get(name);
    if (!stub) {
      this.#stubs.set(name, (stub = new HeapBlock(this.context, Buffer.byteLength(name) + 1)));
      stub.bytes.write(name);
      this.context.call(
        'registerFunction',
        this.#registration,
        stub.address,
        stub.address,
        stub.address,
        0xffffffff,
      );
    }
    return stub.address;
  }

  release(): void {
    this.context.release('unregisterImage', this.#registration);
    for (const block of [...this.#stubs.values(), this.#image]) block.free();
  }
}
