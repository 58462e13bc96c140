import { GpuError } from '@gpu/core';
import { assertManagedAllowed } from './allocation.js';
import { compilerNotes } from './compile/compiler.js';
import type { Context } from './context.js';
import type { Device } from './device.js';
import { fromCString } from './driver/caller.js';
import { FLAGS } from './driver/constants.js';
import { HostStubs } from './driver/hip-stubs.js';
import { warn, withReason } from './errors.js';
import { HeapBlock } from './heap.js';
import { inspectImage } from './image.js';
import { KernelNames, variableSymbol, type KernelName } from './kernel-names.js';
import { Kernel } from './kernel.js';
import { Region } from './memory.js';
import type { Resource } from './resource.js';
import { disagreements } from './signature-types.js';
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
  /** There are none for an image that is compressed. */
  readonly #names: KernelNames | undefined;
  readonly #warnings = new Set<string>();

  private constructor(
    readonly device: Device,
    loaded: Loaded,
    names: KernelNames | undefined,
    /** The compiler's warnings and remarks. It is empty for an image that this program did not compile. */
    readonly log: string,
  ) {
    this.#names = names;
    this.#loaded = loaded;
    this.resource = device.resource.child('module', unloader(device.resource.context, loaded)).tiedTo(this);
  }

  /** @internal */
  static async load(device: Device, bytes: Uint8Array, options: WaitOptions): Promise<Module> {
    const context = device.resource.live();
    const { mayBeManaged, kernels } = inspectImage(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    if (mayBeManaged)
      assertManagedAllowed(context, 'Load an image that is not compressed and has no __managed__ variable.');
    const { log = '', symbols = {} } = compilerNotes.get(bytes) ?? {};
    const [loaded, names] = await Promise.all([
      bounded(
        'the module to load',
        options,
        () => context.whileUnparked('Loading a module', () => load(context, bytes)),
        (late) => unloader(context, late)(),
      ),
      kernels && KernelNames.of(kernels, symbols),
    ]);
    return new Module(device, loaded, names, log);
  }

  /** Its kernels, in the order of their names. It throws `unsupported` if the image is wholly compressed. */
  get kernels(): readonly KernelName[] {
    if (this.#names) return this.#names.all;
    throw new GpuError('unsupported', 'The kernels of a compressed image cannot be listed.');
  }

  /**
   * Looks up a kernel.
   *
   * @param name - Its symbol, or its C++ name such as `ops::scale` or `reduce<float, 128>`. An overload also needs
   *   its parameters.
   * @param signature - Its parameters, which decide the types that `launch` takes.
   */
  kernel<const S extends Signature>(name: string, signature: S): Kernel<S> {
    const context = this.resource.live();
    requireText('name', name);
    const symbol = this.#names?.symbolOf(name) ?? name;
    const known = this.#functions.get(symbol);
    const handle = known ?? this.#loadFunction(name, symbol);
    const kernel = new Kernel(this, handle, name, symbol, signature);
    this.#warnOfTypes(symbol, signature);
    if (known !== undefined) return kernel;

    kernel.configure({
      maxDynamicShared: context.info.limits.sharedPerBlock - kernel.attributes().staticShared,
    });
    this.#functions.set(symbol, handle);
    return kernel;
  }

  #loadFunction(name: string, symbol: string): number {
    const { context } = this.resource;
    // CUDA loads a function lazily, at this look-up.
    context.refuseIfParked(`Loading the kernel ${name}`);
    const remedy = (): string =>
      this.#names?.remedyFor(name) ?? 'The image is compressed, so give the mangled name of a C++ kernel.';
    return this.#lookUp('kernel', name, remedy, () =>
      context.call('moduleFunction', this.#loaded.handle, symbol),
    )[0];
  }

  #warnOfTypes(symbol: string, signature: Signature): void {
    const cppName = this.#names?.demangle(symbol);
    const faults = cppName === undefined ? [] : disagreements({ name: cppName, symbol }, signature);
    const warning = `The signature [${signature.join(', ')}] does not suit ${cppName}: ${faults.join('; ')}.`;
    if (faults.length === 0 || this.#warnings.has(warning)) return;
    this.#warnings.add(warning);
    warn(warning);
  }

  /** The memory of a `__device__` or `__constant__` variable, such as `table` or `ops::table`. */
  global(name: string): Region<'device'> {
    const { device, resource } = this;
    const context = resource.live();
    context.refuseIfParked(`Loading the variable ${requireText('name', name)}`);
    const remedy = (): string => 'Give its name with its namespaces, or its mangled name.';
    const [address, bytes] = this.#lookUp('variable', name, remedy, () =>
      context.call('moduleGlobal', this.#loaded.handle, variableSymbol(name)),
    );
    const backing = { device, resource, kind: 'device', deviceAddress: address, keptAlive: this } as const;
    return new Region(backing, 0, bytes);
  }

  /** @internal */
  hostStub(name: string): number {
    this.#loaded.stubs ??= new HostStubs(this.resource.live(), this.#loaded.image.bytes.subarray(0, -1));
    return this.#loaded.stubs.stub(name);
  }

  #lookUp<T>(kind: string, name: string, remedy: () => string, call: () => T): T {
    try {
      return call();
    } catch (error) {
      if (!(error instanceof GpuError && error.code === 'not-found')) throw error;
      throw withReason(error, `The module has no ${kind} named ${JSON.stringify(name)}.`, {
        remedy: remedy(),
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
