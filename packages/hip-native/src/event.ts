import { GpuError } from '@gpu/core';
import type { Device } from './device.js';
import { FLAGS } from './driver/constants.js';
import { releaseNow } from './release-queue.js';
import type { Resource } from './resource.js';
import { invalid } from './validate.js';
import { poll, PRECISE_MS, SPIN_MS, turnIsDue, waitLimits, type WaitOptions } from './wait.js';

const WORK = "the device's work";

function adopt(parent: Resource, handle: number): Resource {
  const { context } = parent;
  return parent.child('event', () => releaseNow(() => context.release('eventDestroy', handle)));
}

/** A point in a stream's work, from `stream.record()`. Other streams and the host can wait for it. */
export class GpuEvent implements Disposable {
  readonly #resource: Resource;
  readonly #handle: number;
  readonly #timed: boolean;

  /** @internal */
  constructor(
    readonly device: Device,
    stream: number,
    timed: boolean,
  ) {
    const context = device.resource.live();
    const [handle] = context.callOwning(
      'eventCreate',
      [timed ? 0 : context.constant(FLAGS.eventUntimed)],
      'eventDestroy',
    );
    this.#handle = handle;
    this.#resource = adopt(device.resource, handle).tiedTo(this);
    this.#timed = timed;
    try {
      context.call('eventRecord', handle, stream);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** @internal The driver's handle of an argument, once it is known to be an event that `user` can use. */
  static handleOf(event: GpuEvent, name: string, user: Resource): number {
    if (typeof event !== 'object' || event === null || !(#handle in event))
      throw invalid(name, 'an event', event);
    event.#resource.assertUsableOn(user.live(), name);
    return event.#handle;
  }

  /** Whether the device has reached this point. */
  isDone(): boolean {
    return this.#resource.live().hasFinished('eventQuery', this.#handle);
  }

  /** Waits until the device has reached this point. */
  synchronize(options?: WaitOptions): Promise<void> {
    return waitForEvents(this.device, [this], options);
  }

  /** The device's time from an earlier event to this one. Both must be timed, and done. */
  msSince(start: GpuEvent): number {
    const from = GpuEvent.handleOf(start, 'start', this.#resource);
    if (!this.#timed || !start.#timed) {
      throw new GpuError('invalid-argument', 'Both events must be recorded with { timed: true }.');
    }
    return this.#resource.context.call('eventElapsed', from, this.#handle)[0];
  }

  /** Releases the event. Streams that wait for it still do. */
  dispose(): void {
    this.#resource.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

function waitForEvents(
  device: Device,
  events: readonly GpuEvent[],
  options: WaitOptions = {},
): Promise<void> {
  // A simulated device runs on the host's cores, so an eager wait would only slow it.
  const eagerMs = device.info.virtualClock ? undefined : PRECISE_MS;
  return poll(WORK, () => events.every((event) => event.isDone()), options, eagerMs);
}

/** Waits for the work that these streams have now. */
export async function waitForStreams(
  device: Device,
  streams: readonly number[],
  options: WaitOptions = {},
): Promise<void> {
  const context = device.resource.live();
  waitLimits(WORK, options);
  // Short work needs no event, since nothing can be queued behind it meanwhile. A failure is met again below.
  const query = context.library.addressOf('streamQuery');
  const endsAtOnce = (stream: number): boolean =>
    !context.blockingStreams.has(stream) && context.native.succeedsWithin(query, stream, 1000 * SPIN_MS);
  if (!turnIsDue() && streams.every(endsAtOnce)) return;
  const ends: GpuEvent[] = [];
  try {
    for (const stream of streams) ends.push(new GpuEvent(device, stream, false));
    await waitForEvents(device, ends, options);
  } finally {
    for (const end of ends) end.dispose();
  }
}
