import { Allocation, type MemoryKind } from './allocation.js';
import { noSuchDevice, openRuntime, type BackendOptions } from './backend.js';
import { askAboutClusters, type ClusterQuery } from './cluster-query.js';
import { compileFor, type SourceOptions } from './compile/compile.js';
import { imageOfKernelFile, pathOf } from './compile/prebuilt.js';
import { Context } from './context.js';
import { describeDevice } from './describe-device.js';
import type { DeviceInfo } from './device-info.js';
import { warn } from './errors.js';
import { waitForStreams } from './event.js';
import { HeapBlock } from './heap.js';
import { KernelCache, type KernelSet } from './kernel-cache.js';
import { filled, Memory, type OnStream } from './memory.js';
import { Module } from './module.js';
import { disableAccess, enableAccess, linkBetween, requirePeer, type PeerLink } from './peer.js';
import { MemoryPool } from './pool.js';
import { Resource } from './resource.js';
import type { Signature } from './signature.js';
import { Staging } from './staging.js';
import { Stream, type StreamOptions } from './stream.js';
import { arrayTypeOf, typedArray, type TypedArray } from './typed-array.js';
import { invalid, requireInteger, requireObject, requireOneOf } from './validate.js';
import { bounded, waitUntil, type WaitOptions } from './wait.js';

/** Chooses a device. */
export interface DeviceOptions extends BackendOptions {
  /** Its position among the visible devices. The default is 0. */
  readonly index?: number;
}

const MEMORY_KINDS = ['device', 'pinned', 'mapped', 'managed'] as const;
const DISPOSAL_TIMEOUT_MS = 10_000;

function deviceResource(context: Context): Resource {
  return new Resource(context, 'device', undefined, () => context.leave());
}

/** An open GPU. Disposing of it disposes of everything that was made from it. */
export class Device implements AsyncDisposable {
  readonly info: DeviceInfo;
  /** Where work goes when no stream is named. It is an ordinary stream, not the vendor's null stream. */
  readonly stream: Stream;
  /** @internal */
  readonly resource: Resource;
  /** @internal */
  readonly staging: Staging = new Staging(this);
  readonly #kernels = new KernelCache();

  /** @internal */
  constructor(context: Context) {
    this.info = context.info;
    this.resource = deviceResource(context).tiedTo(this);
    try {
      this.stream = new Stream(this, {});
    } catch (error) {
      this.resource.dispose();
      throw error;
    }
  }

  /** Whether it has been disposed. */
  get disposed(): boolean {
    return this.resource.disposed;
  }

  /** The device's memory now, counting every process's use of it. */
  memoryInfo(): { freeBytes: number; totalBytes: number } {
    const context = this.resource.live();
    context.releases.drain();
    const [freeBytes, totalBytes] = context.call('memoryInfo');
    return { freeBytes, totalBytes };
  }

  /** The range of stream priorities. `greatest` is the lowest number. */
  streamPriorities(): { least: number; greatest: number } {
    const [least, greatest] = this.resource.live().call('streamPriorities');
    return { least, greatest };
  }

  createStream(options: StreamOptions = {}): Stream {
    return new Stream(this, options);
  }

  /** How this device reaches another's memory. */
  linkTo(peer: Device): PeerLink {
    return linkBetween(...this.#with(peer));
  }

  /**
   * Lets this device reach another's memory over their link, in this direction alone. It holds for every user of the
   * two GPUs in this process. It throws `unsupported` where the link's kind is `none`.
   */
  enablePeerAccess(peer: Device): void {
    enableAccess(...this.#with(peer));
  }

  /** Ends that, if it was on. Wait first for the work that uses it. */
  disablePeerAccess(peer: Device): void {
    disableAccess(...this.#with(peer));
  }

  #with(peer: Device): [own: Context, peer: Context] {
    if (!(peer instanceof Device)) throw invalid('peer', 'a device', peer);
    const contexts: [Context, Context] = [this.resource.live(), peer.resource.live()];
    requirePeer(...contexts, 'peer');
    return contexts;
  }

  /** Allocates memory, on the device unless another `kind` is named. Its content is not defined. */
  async alloc<Kind extends MemoryKind = 'device'>(
    bytes: number,
    options: { readonly kind?: Kind } & WaitOptions = {},
  ): Promise<Memory<Kind, Uint8Array>> {
    const kind = requireOneOf('kind', requireObject('options', options).kind ?? 'device', MEMORY_KINDS);
    const allocation = await Allocation.create(this, kind, requireInteger('bytes', bytes, 0), options);
    return new Memory(allocation, bytes, Uint8Array);
  }

  /** Allocates device memory, and copies an array to it. */
  async upload<T extends TypedArray>(
    data: T,
    options: OnStream & WaitOptions = {},
  ): Promise<Memory<'device', T>> {
    const allocation = await Allocation.create(this, 'device', typedArray('data', data).byteLength, options);
    return filled(new Memory(allocation, allocation.bytes, arrayTypeOf(data)), data, options);
  }

  /** Makes a pool, for device memory that is allocated and disposed of again and again. */
  createPool(options: OnStream = {}): MemoryPool {
    return new MemoryPool(this, options);
  }

  /** Loads a code object, an offload bundle, a cubin, a fatbin or PTX. */
  async loadModule(image: Uint8Array, options: WaitOptions = {}): Promise<Module> {
    if (typedArray('image', image).BYTES_PER_ELEMENT !== 1) throw invalid('image', 'a Uint8Array', image);
    return Module.load(this, image, options);
  }

  /** Compiles HIP or CUDA source for this device, and loads it. `<gpu/prelude.h>` is on the include path. */
  async compile(source: string, options: SourceOptions = {}): Promise<Module> {
    const { driver } = this.resource.live();
    return this.loadModule(await compileFor(source, this.info.target, options, driver.library.path), options);
  }

  /** Loads a source file's kernels: from what `prebuildKernels` made of it if that suits, or else by compiling it. */
  async loadKernels(file: string | URL, options: WaitOptions = {}): Promise<Module> {
    const { driver } = this.resource.live();
    return this.loadModule(
      await imageOfKernelFile(file, this.info.target, options, driver.library.path),
      options,
    );
  }

  /**
   * The named kernels of a source file. The file is loaded once for this device, as `loadKernels` loads it, and
   * later calls give the same kernels, even beside a parked kernel.
   */
  async kernels<const S extends Readonly<Record<string, Signature>>>(
    file: string | URL,
    signatures: S,
    options: WaitOptions = {},
  ): Promise<KernelSet<S>> {
    const { timeoutMs, signal } = requireObject('options', options);
    const load = (): Promise<Module> => this.loadKernels(file, { timeoutMs, signal });
    return this.#kernels.get(pathOf('file', file), requireObject('signatures', signatures), load);
  }

  /** Waits for the work queued so far on every stream of this GPU in this thread, parked ones aside. */
  async synchronize(options?: WaitOptions): Promise<void> {
    const context = this.resource.live();
    const parked = new Set([...context.parked].map(({ stream }) => stream));
    await waitForStreams(
      this,
      [...context.streams].filter((stream) => !parked.has(stream)),
      options,
    );
    context.releases.drain();
  }

  /** Asks the runtime how many clusters fit of something that is no kernel. It is for conformance tests. */
  maxActiveClustersOfNoKernel(query: ClusterQuery): number {
    // A null pointer would be refused as a missing argument, before the runtime looked at what it names.
    const zeros = new HeapBlock(this.resource.live(), 4096);
    try {
      return askAboutClusters(this.resource.context, 'occupancyClusters', () => zeros.address, query);
    } finally {
      zeros.free();
    }
  }

  /** Disposes of everything, and waits up to ten seconds for the device to finish and for that to be released. */
  async dispose(): Promise<void> {
    this.resource.dispose();
    await this.waitForFrees();
  }

  /** Waits up to ten seconds until what has been disposed of is free again, as that waits for the device's work. */
  async waitForFrees(): Promise<void> {
    const { context } = this.resource;
    // Another `Device` of this GPU has a kernel parked, and the releases follow when that ends.
    const settled = (): boolean => context.parked.size > 0 || context.releases.drain();
    await waitUntil('the work that uses what was disposed of', settled, {
      timeoutMs: DISPOSAL_TIMEOUT_MS,
    }).catch(warn);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }
}

/** Describes every visible device. It throws `no-device`, with what was tried and the remedies, if there is none. */
export async function listDevices(options: BackendOptions = {}): Promise<DeviceInfo[]> {
  const runtime = await openRuntime(options);
  return Array.from({ length: runtime.deviceCount }, (_, index) => describeDevice(runtime, index));
}

/** Opens a device. It throws `no-device`, with what was tried and the remedies, if there is none. */
export async function openDevice(options: DeviceOptions = {}): Promise<Device> {
  const index = requireInteger('index', requireObject('options', options).index ?? 0, 0);
  const runtime = await openRuntime(options);
  if (index >= runtime.deviceCount) {
    throw noSuchDevice(index, runtime.backend, runtime.deviceCount);
  }
  const join = (): Promise<Context> => Context.join(runtime, index);
  return new Device(await bounded('the device to open', options, join, (context) => context.leave()));
}
