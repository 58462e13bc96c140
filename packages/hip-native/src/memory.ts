import { GpuError, messageOf } from '@gpu/core';
import { Address } from './address.js';
import { LARGEST_VIEW_BYTES, type Allocation, type MemoryKind } from './allocation.js';
import type { Context } from './context.js';
import type { Device } from './device.js';
import { ADVICE as adviceTable, FLAGS } from './driver/constants.js';
import { copyOnHost, type Direction } from './host-copy.js';
import { requirePeer } from './peer.js';
import type { Lease } from './pool-blocks.js';
import { Stream } from './stream.js';
import { lengthOf, typedArray, type ArrayType, type TypedArray } from './typed-array.js';
import { invalid, requireInteger, requireObject, requireOneOf } from './validate.js';
import { waitLimits, type WaitOptions } from './wait.js';

/** Chooses a stream. */
export interface OnStream {
  /** The default is the device's own, `device.stream`. */
  readonly stream?: Stream;
}

/** A hint about how managed memory will be used. */
export type Advice = `${'' | 'unset-'}${'read-mostly' | 'preferred-location' | 'accessed-by'}`;

/** A side that managed memory can be on. */
export type Location = 'device' | 'host';

/** What a region needs of the memory that it is a part of. */
export type Backing = Pick<Allocation, 'device' | 'resource' | 'kind' | 'deviceAddress'> &
  Partial<Pick<Allocation, 'hostAddress' | 'window'>> & { readonly lease?: Lease };

/** A range of memory: a whole {@link Memory}, a slice of one, or a module's global. It keeps that alive. */
export class Region<Kind extends MemoryKind = MemoryKind> {
  readonly kind: Kind;
  readonly byteLength: number;
  /** Bounds are checked against this, since plain JavaScript can assign to the other. */
  readonly #byteLength: number;
  readonly #backing: Backing;
  readonly #offset: number;
  /** Absent for pinned memory, which kernels cannot use. */
  readonly #onDevice: Address | undefined;

  /** @internal */
  constructor(backing: Backing, offset: number, byteLength: number) {
    this.#backing = backing;
    this.#offset = offset;
    this.#onDevice = backing.kind === 'pinned' ? undefined : new Address(backing.deviceAddress + offset);
    this.kind = backing.kind as Kind;
    this.byteLength = this.#byteLength = byteLength;
  }

  /** @internal The address of an argument, once it is known to be memory that kernels on `context` can use. */
  static addressOf(region: Region, name: string, context: Context): Address {
    Region.#backingOf(region, name, context);
    if (!region.#onDevice) throw invalid(name, 'device, mapped or managed memory', 'pinned memory');
    return region.#onDevice;
  }

  /** @internal Tells the pools that these arguments of a launch are about to be used on a stream. */
  static useOn(values: readonly unknown[], stream: number, context: Context): void {
    for (const value of values) if (value instanceof Region) value.#backing.lease?.useOn(stream, context);
  }

  static #require(region: Region, name: string): Region {
    if (typeof region === 'object' && region !== null && #backing in region) return region;
    throw invalid(name, "a device's memory", region);
  }

  static #backingOf(region: Region, name: string, context: Context): Backing {
    Region.#require(region, name).#backing.resource.assertUsableOn(context, name);
    return region.#backing;
  }

  get device(): Device {
    return this.#backing.device;
  }

  /** Its address as kernels see it, to store in a struct or a table. Such a copy does not keep the memory alive. */
  get address(): bigint {
    const { value } = Region.addressOf(this, 'memory', this.#context);
    this.#backing.lease?.escape();
    return BigInt(value);
  }

  get #context(): Context {
    return this.#backing.resource.live();
  }

  /** A part of this memory, not a copy. By default it runs to the end. */
  slice(byteOffset: number, byteLength?: number): Region<Kind> {
    this.#backing.resource.assertLive();
    const rest = this.#byteLength - requireInteger('byteOffset', byteOffset, 0, this.#byteLength);
    return new Region(
      this.#backing,
      this.#offset + byteOffset,
      requireInteger('byteLength', byteLength ?? rest, 0, rest),
    );
  }

  /** The host's side of it as an array, not a copy: at most 4 GiB, so slice more. Disposal empties the array. */
  view<T extends TypedArray>(this: Region<'pinned' | 'mapped' | 'managed'>, type: ArrayType<T>): T {
    requireOneOf('the kind of memory to view', this.#backing.kind, ['pinned', 'mapped', 'managed']);
    const length = lengthOf(
      type,
      requireInteger('the size of a view', this.#byteLength, 0, LARGEST_VIEW_BYTES),
    );
    if (this.#offset % type.BYTES_PER_ELEMENT !== 0) {
      throw invalid("the slice's offset", `a multiple of ${type.BYTES_PER_ELEMENT}`, this.#offset);
    }
    return new type(...this.#backing.window!(this.#offset, this.#byteLength), length);
  }

  /** Queues a copy of all of `source` to the start of this. Between pinned and device memory it overlaps kernels. */
  copyFrom(source: Region, options: OnStream = {}): void {
    const context = this.#context;
    const from = Region.#backingOf(source, 'source', context);
    const to = this.#backing;
    const bytes = requireInteger("the source's size in bytes", source.#byteLength, 0, this.#byteLength);
    const stream = this.#streamHandle(options);
    const onHost = ({ kind }: Backing): boolean => kind === 'pinned' || kind === 'mapped';
    if (onHost(from) && onHost(to)) {
      throw new GpuError('invalid-argument', 'Both sides of this copy are on the host.', {
        remedy: 'Copy between their views.',
      });
    }
    if (bytes === 0) return;
    const address = (side: Backing): number => (onHost(side) ? side.hostAddress! : side.deviceAddress);
    const [target, origin] = [address(to) + this.#offset, address(from) + source.#offset];
    if (target !== origin && Math.abs(target - origin) < bytes) {
      throw new GpuError(
        'invalid-argument',
        'The two sides of this copy overlap, which a GPU would garble.',
        {
          remedy: 'Copy through other memory.',
        },
      );
    }
    const call = onHost(from) ? 'copyToDevice' : onHost(to) ? 'copyToHost' : 'copyOnDevice';
    from.lease?.useOn(stream, context);
    context.call(call, target, origin, bytes, stream);
  }

  /**
   * Queues a copy of all of this to the start of another device's memory, on a stream of this device. The other's
   * streams do not wait for it. It takes the link between the two if peer access is on, and may otherwise go through the host.
   */
  copyToPeer(this: Region<'device'>, target: Region<'device'>, options: OnStream = {}): void {
    const [own, peer] = [this.#context, Region.#require(target, 'target').#context];
    requirePeer(own, peer, 'target');
    for (const { kind } of [this, target])
      requireOneOf('the kind of memory to copy between peers', kind, ['device']);
    const bytes = requireInteger("the source's size in bytes", this.#byteLength, 0, target.#byteLength);
    const stream = this.#streamHandle(options);
    if (bytes === 0) return;
    target.#backing.lease?.useOn(stream, own);
    peer.senders.add(own);
    const [to, from] = [target.#onDevice!.value, this.#onDevice!.value];
    own.call('copyToPeer', to, peer.peerHandle, from, own.peerHandle, bytes, stream);
  }

  /** Queues setting every 32-bit word to `word`. */
  fill(word: number, options: OnStream = {}): void {
    const address = Region.addressOf(this, 'the memory to fill', this.#context).value;
    if (this.#offset % 4 !== 0) throw invalid("the slice's offset", 'a multiple of 4', this.#offset);
    const count = lengthOf(Uint32Array, this.#byteLength);
    const value = requireInteger('word', word, -(2 ** 31), 2 ** 32 - 1) >>> 0;
    const stream = this.#streamHandle(options);
    if (count > 0) this.#context.call('fill32', address, value, count, stream);
  }

  /** Copies an array to the start of this, after the stream's work so far. Await it before queueing what uses it. */
  async write(data: TypedArray, options: OnStream & WaitOptions = {}): Promise<void> {
    await this.#transfer('write', data, options);
  }

  /** Fills an array from the start of this, after the stream's work so far. Await it before queueing what changes it. */
  async readInto<T extends TypedArray>(target: T, options: OnStream & WaitOptions = {}): Promise<T> {
    await this.#transfer('read', target, options);
    return target;
  }

  /** Copies all of this to a new array, after the stream's work so far. Await it before queueing what changes it. */
  async readAs<T extends TypedArray>(type: ArrayType<T>, options?: OnStream & WaitOptions): Promise<T> {
    this.#backing.resource.assertLive();
    const length = lengthOf(type, this.#byteLength);
    let target: T;
    try {
      target = new type(new ArrayBuffer(this.#byteLength), 0, length);
    } catch (cause) {
      throw new GpuError(
        'out-of-memory',
        `No array of ${length} elements could be made: ${messageOf(cause)}.`,
        {
          remedy: 'Read it a slice at a time.',
        },
      );
    }
    return this.readInto(target, options);
  }

  /** Tells the driver how this managed memory will be used. */
  advise(this: Region<'managed'>, advice: Advice, location: Location = 'device'): void {
    const hint = adviceTable[requireOneOf('advice', advice, Object.keys(adviceTable) as Advice[])];
    const [address, side] = this.#managed(location);
    if (this.#byteLength === 0) return;
    this.#context.call('managedAdvise', address, this.#byteLength, this.#context.constant(hint), side);
  }

  /** Queues moving this managed memory to one side. */
  prefetch(this: Region<'managed'>, location: Location, options: OnStream = {}): void {
    const [address, side] = this.#managed(location);
    const stream = this.#streamHandle(options);
    if (this.#byteLength > 0) this.#context.call('managedPrefetch', address, this.#byteLength, side, stream);
  }

  #managed(location: Location): [address: number, side: number] {
    const context = this.#context;
    requireOneOf('the kind of memory', this.#backing.kind, ['managed']);
    const onHost = requireOneOf('location', location, ['device', 'host']) === 'host';
    return [
      this.#backing.deviceAddress + this.#offset,
      onHost ? context.constant(FLAGS.hostAsDevice) : context.device,
    ];
  }

  /** The stream that work on this memory is about to be queued on. */
  #streamHandle(options: OnStream): number {
    const context = this.#context;
    const { value } = Stream.handleOf(
      requireObject('options', options).stream ?? this.device.stream,
      context,
    );
    this.#backing.lease?.useOn(value, context);
    return value;
  }

  async #transfer(direction: Direction, array: TypedArray, options: OnStream & WaitOptions): Promise<void> {
    const bytes = requireInteger(
      "the array's size in bytes",
      typedArray('data', array).byteLength,
      0,
      this.#byteLength,
    );
    this.#streamHandle(options);
    waitLimits('the copy', options);
    const stream = options.stream ?? this.device.stream;
    const { kind, deviceAddress } = this.#backing;
    if (kind === 'pinned' || kind === 'mapped') {
      await stream.synchronize(options);
      return copyOnHost(direction, array, bytes, (offset, length) =>
        (this.slice(offset, length) as Region<'pinned'>).view(Uint8Array),
      );
    }
    const queueCopy = (pinned: number, offset: number, length: number): void => {
      const [onDevice, handle] = [deviceAddress + this.#offset + offset, this.#streamHandle(options)];
      if (direction === 'read') this.#context.call('copyToHost', pinned, onDevice, length, handle);
      else this.#context.call('copyToDevice', onDevice, pinned, length, handle);
    };
    await this.device.staging.run({ direction, array, bytes, queueCopy }, stream, options);
  }
}

/** Memory that the caller owns. `T` is what {@link Memory.read} gives: the type that was uploaded, or bytes. */
export class Memory<Kind extends MemoryKind = MemoryKind, T extends TypedArray = TypedArray>
  extends Region<Kind>
  implements Disposable
{
  readonly #resource: Backing['resource'];
  readonly #type: ArrayType<T>;

  /** @internal */
  constructor(backing: Backing, byteLength: number, type: ArrayType<T>) {
    super(backing, 0, byteLength);
    this.#resource = backing.resource;
    this.#type = type;
  }

  /** Copies all of this to a new array, after the stream's work so far. Await it before queueing what changes it. */
  read(options?: OnStream & WaitOptions): Promise<T> {
    return this.readAs(this.#type, options);
  }

  /** Ends all use of it, its slices and its views. It is freed once the device is idle, or goes back to its pool. */
  dispose(): void {
    this.#resource.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** Copies an array to memory that was just allocated for it, and disposes of that if the copy fails. */
export async function filled<T extends TypedArray>(
  memory: Memory<'device', T>,
  data: T,
  options: OnStream & WaitOptions,
): Promise<Memory<'device', T>> {
  try {
    await memory.write(data, options);
    return memory;
  } catch (error) {
    memory.dispose();
    throw error;
  }
}
