import { GpuError } from '@gpu/core';
import { Address } from './address.js';
import type { Context, Parked } from './context.js';
import type { Device } from './device.js';
import { FLAGS } from './driver/constants.js';
import { createDedicatedStream } from './driver/hip-queue.js';
import { createPartitionedStream, type StreamHandles } from './driver/partition.js';
import { warn } from './errors.js';
import { GpuEvent, waitForStreams } from './event.js';
import type { Resource } from './resource.js';
import { invalid, requireInteger, requireObject, requireText } from './validate.js';
import { waitUntil, type WaitOptions } from './wait.js';

/** How a stream is made. */
export interface StreamOptions {
  /** Within `device.streamPriorities()`; a lower number is more urgent. The default is 0. */
  readonly priority?: number;
  /** With `false`, the stream also waits for other code's work on the vendor's null stream. The default is `true`. */
  readonly nonBlocking?: boolean;
  /** Gives it a hardware queue of its own on AMD, where streams otherwise share four. There it has no priority, and blocks the null stream. */
  readonly dedicatedQueue?: boolean;
  /**
   * Keeps its kernels off this many units. On NVIDIA it is then in a green context, which may lack a few more and never
   * waits for the null stream. On AMD it has a CU mask, and so a dedicated queue.
   */
  readonly withoutUnits?: number;
}

/** Describes a kernel that stays on the device until the host ends it. */
export interface ParkOptions extends WaitOptions {
  /** Names it in errors: "... would wait for the hold on 16 units". */
  readonly reason: string;
  /** How many units it takes from cooperative grids. */
  readonly units: number;
  /** Tells the kernel to end. It is called once: when the parking, its stream or its device is disposed. */
  readonly stop: () => void;
}

function createHandles(context: Context, options: StreamOptions): StreamHandles {
  const { priority = 0, nonBlocking = true, dedicatedQueue = false } = requireObject('options', options);
  if (priority !== 0) {
    const [least, greatest] = context.call('streamPriorities');
    requireInteger('priority', priority, greatest, least);
  }
  const withoutUnits = requireInteger('withoutUnits', options.withoutUnits ?? 0, 0, context.info.units - 1);
  if (withoutUnits > 0) return createPartitionedStream(context, withoutUnits, priority);
  if (dedicatedQueue && context.driver.api === 'hip')
    return { stream: createDedicatedStream(context), withoutUnits, blocking: true };
  const mode = nonBlocking ? context.constant(FLAGS.streamNonBlocking) : 0;
  const [stream] = context.callOwning('streamCreate', [mode, priority], 'streamDestroy');
  return { stream, withoutUnits, blocking: !nonBlocking };
}

function streamResource(device: Resource, { stream, green, blocking }: StreamHandles): Resource {
  const { context } = device;
  context.streams.add(stream);
  if (blocking) context.blockingStreams.add(stream);
  return device.child('stream', () =>
    context.releases.add(() => {
      context.streams.delete(stream);
      context.blockingStreams.delete(stream);
      context.release('streamDestroy', stream);
      if (green) context.release('greenDestroy', green);
    }),
  );
}

/** A queue of work that the device does in order. Streams run independently of each other. */
export class Stream implements Disposable {
  /** How many of the device's units its kernels are kept off. */
  readonly withoutUnits: number;
  readonly #resource: Resource;
  readonly #handle: number;
  readonly #address: Address;

  /** @internal */
  constructor(
    readonly device: Device,
    options: StreamOptions,
  ) {
    const handles = createHandles(device.resource.live(), options);
    this.withoutUnits = handles.withoutUnits;
    this.#handle = handles.stream;
    this.#address = new Address(this.#handle);
    this.#resource = streamResource(device.resource, handles).tiedTo(this);
  }

  /** @internal The driver's handle of an argument, once it is known to be a stream of `context`. */
  static handleOf(stream: Stream, context: Context): Address {
    if (typeof stream !== 'object' || stream === null || !(#handle in stream)) {
      throw invalid('stream', 'a stream', stream);
    }
    stream.#resource.assertUsableOn(context, 'stream');
    return stream.#address;
  }

  /** @internal */
  static resourceOf(stream: Stream): Resource {
    return stream.#resource;
  }

  /** Marks the point after the work queued so far. Only timed events give `msSince`; others cost less. */
  record(options: { readonly timed?: boolean } = {}): GpuEvent {
    this.#resource.assertLive();
    return new GpuEvent(this.device, this.#handle, Boolean(requireObject('options', options).timed));
  }

  /** Makes later work in this stream wait for an event, on the device. */
  waitFor(event: GpuEvent): void {
    const handle = GpuEvent.handleOf(event, 'event', this.#resource);
    this.#resource.context.call('streamWaitEvent', this.#handle, handle, 0);
  }

  /** Whether all its work is done. */
  isIdle(): boolean {
    return this.#resource.live().hasFinished('streamQuery', this.#handle);
  }

  /** Waits for the work queued so far. */
  async synchronize(options?: WaitOptions): Promise<void> {
    for (const { stream, reason } of this.#resource.live().parked) {
      if (stream === this.#handle)
        throw new GpuError('would-deadlock', `This stream runs ${reason}; end that first.`);
    }
    await waitForStreams(this.device, [this.#handle], options);
  }

  /**
   * Declares that this stream is about to run a kernel that stays until the host ends it. Until the result is
   * disposed, nothing in this thread deadlocks on that kernel: frees are put off, `device.synchronize()` leaves
   * this stream out, and loading code or a cooperative grid that no longer fits is refused.
   */
  async park(options: ParkOptions): Promise<Disposable> {
    const context = this.#resource.live();
    const { stop } = requireObject('options', options);
    if (typeof stop !== 'function') throw invalid('stop', 'a function', stop);
    const parked: Parked = {
      stream: this.#handle,
      reason: requireText('reason', options.reason),
      units: requireInteger('units', options.units, 0, context.info.units),
    };
    do await waitUntil('frees and module loads to end', () => context.canPark, options);
    while (!context.canPark);

    let link: Resource | undefined;
    // It is the device's newest child, so that `stop` runs while the memory that it writes to is still there.
    const parking = this.device.resource.child('parking', () => {
      try {
        stop();
      } catch (error) {
        warn(error);
      }
      context.parked.delete(parked);
      link?.dispose();
    });
    link = this.#resource.child('parking', () => parking.dispose());
    context.parked.add(parked);
    // Were the stream collected, the kernel would be stopped under whoever still holds this.
    const handle = { keptAlive: this, [Symbol.dispose]: () => parking.dispose() };
    return handle;
  }

  /** Releases the stream once its work is done. */
  dispose(): void {
    this.#resource.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
