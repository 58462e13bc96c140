import { isMainThread } from 'node:worker_threads';
import { GpuError } from '@gpu/core';
import { addon } from './addon.js';
import type { Runtime } from './backend.js';
import { describeDevice } from './describe-device.js';
import type { DeviceInfo } from './device-info.js';
import { bindSymbol, Caller, type NumberInputs } from './driver/caller.js';
import { STATUSES, valueOf, type Mapped } from './driver/constants.js';
import type { Driver, DriverCalls } from './driver/driver.js';
import { assertClockKnown } from './driver/hip-device.js';
import { withReason } from './errors.js';
import { ReleaseQueue } from './release-queue.js';
import { bounded, type WaitOptions } from './wait.js';

/** The calls that give back one handle. */
export type Releaser =
  | 'deviceFree'
  | 'hostFree'
  | 'moduleUnload'
  | 'streamDestroy'
  | 'eventDestroy'
  | 'unregisterImage'
  | 'greenDestroy';

/** A kernel that stays on the device until the host ends it. */
export interface Parked {
  readonly stream: number;
  readonly reason: string;
  readonly units: number;
}

/** What keeps idle memory, and gives it up when an allocation finds no room. */
export interface IdleMemory {
  readonly idleBytes: number;
  trim(): void;
}

/** The driver gives one status whichever mode keeps a process out. */
function withModeNamed(error: unknown, { index, modes, singleProcess }: DeviceInfo): unknown {
  if (!(error instanceof GpuError && error.code === 'device-unavailable')) return error;
  if (modes?.computeMode === 'prohibited') {
    return withReason(error, `Device ${index} is in prohibited mode, in which no process may use it.`, {
      remedy: 'An administrator can allow it with `nvidia-smi --compute-mode=DEFAULT`.',
    });
  }
  if (!singleProcess) return error;
  return withReason(
    error,
    `Device ${index} is busy: it is in exclusive-process mode, and another process has it.`,
    {
      remedy: 'Try again when that process has ended; `nvidia-smi` lists it.',
    },
  );
}

/** What every `Device` of one GPU in this thread shares, as they share the driver's primary context. */
export class Context extends Caller<DriverCalls> {
  static readonly #open = new Map<string, { users: number; context: Promise<Context> }>();

  readonly releases = new ReleaseQueue(() => this.parked.size === 0 && this.#isIdle() && this.#hasReceived());
  /** The streams that have not been destroyed yet, disposed ones too. */
  readonly streams = new Set<number>();
  /** Those of them that also wait for the vendor's null stream, which only an event recorded on them shows. */
  readonly blockingStreams = new Set<number>();
  readonly parked = new Set<Parked>();
  /** The devices that may still be copying into this one's memory, which must not be freed under them. */
  readonly senders = new Set<Context>();
  readonly pools = new Set<IdleMemory>();
  /** Calls in flight that would wait for a parked kernel. */
  #blockable = 0;

  private constructor(
    readonly driver: Driver,
    readonly info: DeviceInfo,
    /** The driver's own number for the device. */
    readonly device: number,
    /** The function and argument that make the device current on a thread. */
    readonly binding: readonly [fn: number, argument: number],
  ) {
    // The end of the main thread is the end of the process, which releases everything by itself.
    const synchronize = isMainThread ? 0 : driver.library.addressOf('contextSynchronize');
    super(driver.library, driver.errorFor, new (addon().Context)(...binding, synchronize));
  }

  static #keyOf(driver: Driver, index: number): string {
    return `${index} ${driver.library.path}`;
  }

  static async #create(runtime: Runtime, index: number): Promise<Context> {
    const { driver } = runtime;
    const info = describeDevice(runtime, index);
    assertClockKnown(info);
    const [device] = driver.call('deviceGet', index);
    if (driver.api === 'hip')
      return new Context(driver, info, device, [driver.library.addressOf('setDevice'), index]);
    const [primary] = await driver.callAsync('contextRetain', [device]).catch((error: unknown) => {
      throw withModeNamed(error, info);
    });
    const context = new Context(driver, info, device, [driver.library.addressOf('setContext'), primary]);
    context.native.own(driver.library.addressOf('contextRelease'), device);
    return context;
  }

  /** Each call is matched by one of {@link leave}. */
  static join(runtime: Runtime, index: number): Promise<Context> {
    const key = Context.#keyOf(runtime.driver, index);
    let entry = Context.#open.get(key);
    if (!entry) {
      Context.#open.set(key, (entry = { users: 0, context: Context.#create(runtime, index) }));
      entry.context.catch(() => Context.#open.delete(key));
    }
    entry.users++;
    return entry.context;
  }

  /** Stays among the open contexts until its last release, so that a device opened meanwhile shares its queue. */
  leave(): void {
    const key = Context.#keyOf(this.driver, this.info.index);
    const entry = Context.#open.get(key)!;
    if (entry.users > 1) {
      entry.users--;
      return;
    }
    this.releases.add(() => {
      if (--entry.users > 0) return undefined;
      Context.#open.delete(key);
      if (this.driver.api === 'hip') return undefined;
      this.native.disown(this.library.addressOf('contextRelease'), this.device);
      return this.driver.callAsync('contextRelease', [this.device]);
    });
  }

  /** What a peer's calls name this device by: its number in HIP, and its context in CUDA. */
  get peerHandle(): number {
    return this.binding[1];
  }

  /** A constant in this vendor's terms, or 0 where it has none. */
  constant(mapped: Mapped): number {
    return valueOf(mapped, this.driver.api) ?? 0;
  }

  /** Acquires a handle off the event loop. If the wait is given up, the handle is released when it comes. */
  async acquire<Name extends keyof DriverCalls>(
    name: Name,
    inputs: NumberInputs<DriverCalls[Name]>,
    releaser: Releaser,
    options: WaitOptions,
  ): Promise<number> {
    return bounded(
      this.library.symbolOf(name),
      options,
      () => this.startAcquiring(name, inputs, releaser),
      (handle) => this.releases.add(() => this.release(releaser, handle)),
    );
  }

  /** Counts as a user of the context meanwhile, since CUDA's must not be destroyed under a call. */
  async startAcquiring<Name extends keyof DriverCalls>(
    name: Name,
    inputs: NumberInputs<DriverCalls[Name]>,
    releaser: Releaser,
  ): Promise<number> {
    Context.#open.get(Context.#keyOf(this.driver, this.info.index))!.users++;
    try {
      return ((await this.callAsync(name, inputs, releaser)) as number[])[0]!;
    } finally {
      // By the next turn a handle that nobody wants has had its release queued, ahead of the context's.
      setImmediate(() => this.leave());
    }
  }

  release(releaser: Releaser, handle: number): void {
    try {
      this.call(releaser, handle);
    } catch (error) {
      this.#throwUnlessUnmade(error);
      this.call(releaser, handle);
    }
  }

  releaseAsync(releaser: Releaser, handle: number): Promise<unknown> {
    return this.callAsync(releaser, [handle]).catch((error: unknown) => {
      this.#throwUnlessUnmade(error);
      return this.callAsync(releaser, [handle]);
    });
  }

  /** A release is tried again only if it never reached the driver. One that failed there may yet have happened. */
  #throwUnlessUnmade(error: unknown): void {
    if (!(error instanceof GpuError && error.call === bindSymbol(this.driver.api))) throw error;
  }

  /** Whether a stream or an event has finished. A kernel's fault is thrown. */
  hasFinished(query: 'streamQuery' | 'eventQuery', handle: number): boolean {
    const status = this.status(query, handle);
    if (status === 0 || status === this.constant(STATUSES.notReady)) return status === 0;
    throw this.errorFor(this.library.symbolOf(query), status);
  }

  /** Refuses an action that the driver would make wait for a parked kernel. */
  refuseIfParked(action: string): void {
    const [parked] = this.parked;
    if (!parked) return;
    throw new GpuError(
      'would-deadlock',
      `${action} would wait for ${parked.reason}, which stays until it is ended.`,
      {
        remedy: 'Do that beforehand, or end it first.',
      },
    );
  }

  /** Runs such an action off the event loop, and keeps kernels from being parked meanwhile. */
  async whileUnparked<T>(action: string, run: () => Promise<T>): Promise<T> {
    this.refuseIfParked(action);
    this.#blockable++;
    try {
      return await run();
    } finally {
      this.#blockable--;
    }
  }

  get canPark(): boolean {
    return this.#blockable === 0 && !this.releases.inFlight;
  }

  #hasReceived(): boolean {
    for (const sender of this.senders) if (sender.#isIdle()) this.senders.delete(sender);
    return this.senders.size === 0;
  }

  #isIdle(): boolean {
    const notReady = this.constant(STATUSES.notReady);
    return [...this.streams].every((stream) => this.status('streamQuery', stream) !== notReady);
  }
}
