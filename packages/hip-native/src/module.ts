import { GpuError } from '@gpu/core';
import { assertManagedAllowed } from './allocation.js';
import type { Context } from './context.js';
import type { Device } from './device.js';
import { fromCString } from './driver/caller.js';
import { FLAGS } from './driver/constants.js';
import { HostStubs } from './driver/hip-stubs.js';
import { withReason } from './errors.js';
import { HeapBlock } from './heap.js';
import { inspectImage } from './image.js';
import { Kernel } from './kernel.js';
import { Region } from './memory.js';
import type { Resource } from './resource.js';
import type { Signature } from './signature.js';
import { requireText } from './validate.js';
import { bounded, type WaitOptions } from './wait.js';

/** A module in the driver. HIP goes on reading the image after the load, so that lives as long. */
interface Loaded {
  readonly handle: number;
  readonly image: HeapBlock;
  stubs?: HostStubs;
}

const LOG_BYTES = 16384;

async function load(context: Context, bytes: Uint8Array): Promise<Loaded> {
  // PTX must end in a NUL.
  const image = new HeapBlock(context, bytes.length + 1);
  image.bytes.set(bytes);
  // The two option names, their two values, and the log.
  const jit = new HeapBlock(context, 24 + LOG_BYTES);
  jit.bytes.writeUInt32LE(context.constant(FLAGS.jitErrorLog), 0);
  jit.bytes.writeUInt32LE(context.constant(FLAGS.jitErrorLogBytes), 4);
  jit.writeWord(8, jit.address + 24);
  jit.writeWord(16, LOG_BYTES);
  const optionCount = context.driver.api === 'cuda' ? 2 : 0;
  try {
    const inputs: [number, number, number, number] = [
      image.address,
      optionCount,
      jit.address,
      jit.address + 8,
    ];
    return { handle: await context.startAcquiring('moduleLoad', inputs, 'moduleUnload'), image };
  } catch (error) {
    image.free();
    if (!(error instanceof GpuError)) throw error;
    const reason = `The module could not be loaded on ${context.info.target}: ${error.reason}`;
    throw withReason(error, reason, {
      log: fromCString(jit.bytes.subarray(24)) || undefined,
    });
  } finally {
    jit.free();
  }
}

function unloader(context: Context, loaded: Loaded): () => void {
  return () =>
    context.releases.add(() => {
      try {
        loaded.stubs?.release();
        context.release('moduleUnload', loaded.handle);
      } finally {
        loaded.image.free();
      }
    });
}

/** Compiled kernels, loaded on a device. */
export class Module implements Disposable {
  /** @internal */
  readonly resource: Resource;
  readonly #loaded: Loaded;
  readonly #functions = new Map<string, number>();

  private constructor(
    readonly device: Device,
    loaded: Loaded,
  ) {
    this.#loaded = loaded;
    this.resource = device.resource.child('module', unloader(device.resource.context, loaded)).tiedTo(this);
  }

  /** @internal */
  static async load(device: Device, bytes: Uint8Array, options: WaitOptions): Promise<Module> {
    const context = device.resource.live();
    const { mayBeManaged } = inspectImage(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    if (mayBeManaged)
      assertManagedAllowed(context, 'Load an image that is not compressed and has no __managed__ variable.');
    const loaded = await bounded(
      'the module to load',
      options,
      () => context.whileUnparked('Loading a module', () => load(context, bytes)),
      (late) => unloader(context, late)(),
    );
    return new Module(device, loaded);
  }

  /**
   * Looks up a kernel. Its name is as in the binary, so declare it `extern "C"`.
   *
   * @param signature - Its parameters, which decide the types that `launch` takes.
   */
  kernel<const S extends Signature>(name: string, signature: S): Kernel<S> {
    const context = this.resource.live();
    const known = this.#functions.get(requireText('name', name));
    if (known !== undefined) return new Kernel(this, known, name, signature);

    // CUDA loads a function lazily, at this look-up.
    context.refuseIfParked(`Loading the kernel ${name}`);
    const [handle] = this.#lookUp('kernel', name, () =>
      context.call('moduleFunction', this.#loaded.handle, name),
    );
    const kernel = new Kernel(this, handle, name, signature);
    kernel.configure({
      maxDynamicShared: context.info.limits.sharedPerBlock - kernel.attributes().staticShared,
    });
    this.#functions.set(name, handle);
    return kernel;
  }

  /** The memory of a `__device__` or `__constant__` variable. */
  global(name: string): Region<'device'> {
    const { device, resource } = this;
    const context = resource.live();
    context.refuseIfParked(`Loading the variable ${requireText('name', name)}`);
    const [address, bytes] = this.#lookUp('variable', name, () =>
      context.call('moduleGlobal', this.#loaded.handle, name),
    );
    const backing = { device, resource, kind: 'device', deviceAddress: address, keptAlive: this } as const;
    return new Region(backing, 0, bytes);
  }

  /** @internal */
  hostStub(name: string): number {
    this.#loaded.stubs ??= new HostStubs(this.resource.live(), this.#loaded.image.bytes.subarray(0, -1));
    return this.#loaded.stubs.stub(name);
  }

  #lookUp<T>(kind: string, name: string, call: () => T): T {
    try {
      return call();
    } catch (error) {
      if (!(error instanceof GpuError && error.code === 'not-found')) throw error;
      throw withReason(error, `The module has no ${kind} named ${JSON.stringify(name)}.`, {
        remedy: 'Declare it extern "C", or give its mangled name.',
      });
    }
  }

  /** Ends all use of its kernels. It is unloaded once the device is idle. */
  dispose(): void {
    this.resource.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
