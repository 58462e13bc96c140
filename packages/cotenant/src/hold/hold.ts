import { GpuError, waitUntil, ticksOf, type Device, type Memory, type WaitOptions } from '@gpu/hip-native';
import { formatCount } from '@gpu/report';
import { returnResources, takeResources, type HoldResources } from './resources.js';
import { kernelsOf } from './kernels.js';
import { BLOCK_SIZE, TILE_PAIR_BYTES } from './mailbox.js';
import { distinct } from './placement.js';
import type { HoldPlan } from './plan.js';

/** How a hold went. */
export interface HoldOutcome {
  /** From when every block was resident until the last had left, on the device's clock. */
  readonly heldMs: number;
  /** The lease ran out before the release, so whatever ran after `heldMs` had the whole device. */
  readonly expired: boolean;
  /** The driver moved blocks to other units meanwhile. `units` of the hold gives the last ones. */
  readonly moved: boolean;
  /** Under the `memory` load: what the blocks read and wrote together. */
  readonly bytesPerSecond?: number;
}

const RELEASE_TIMEOUT_MS = 30_000;

/** Units that are held, from {@link occupy}. Disposing of it, or of its device, gives them back. */
export class Hold implements AsyncDisposable, Disposable {
  /** The shared memory that each block reserves. */
  readonly sharedBytes: number;
  readonly #device: Device;
  readonly #blocks: number;
  readonly #resources: HoldResources;
  readonly #parking: Disposable;
  readonly #buffer: Memory | undefined;
  #units: readonly number[] = [];
  #outcome: Promise<HoldOutcome> | undefined;

  private constructor(
    device: Device,
    plan: HoldPlan,
    resources: HoldResources,
    parking: Disposable,
    buffer?: Memory,
  ) {
    this.sharedBytes = plan.sharedBytes;
    this.#device = device;
    this.#blocks = plan.blocks;
    this.#resources = resources;
    this.#parking = parking;
    this.#buffer = buffer;
  }

  /** @internal Launches the blocks and waits for them. It does not judge where they landed. */
  static async start(device: Device, plan: HoldPlan, options: WaitOptions): Promise<Hold> {
    const kernel = (await kernelsOf(device, options))[plan.load];
    const resources = await takeResources(device, options);
    const { stream, mailbox, relay } = resources;
    const buffer = plan.loadBytes > 0 ? await device.alloc(plan.loadBytes, options) : undefined;
    mailbox.reset(plan.chosen, plan.blocks);
    const parking = await stream.park({
      ...options,
      reason: `the hold on ${formatCount(plan.units, 'unit')}`,
      units: plan.units,
      stop: () => mailbox.stop(),
    });
    const hold = new Hold(device, plan, resources, parking, buffer);
    try {
      const launch = { grid: plan.grid, block: BLOCK_SIZE, dynamicShared: plan.sharedBytes, stream };
      const [lease, tilePairs] = [ticksOf(device, plan.leaseMs), plan.loadBytes / TILE_PAIR_BYTES];
      kernel.launch(launch, mailbox.memory, relay, plan.blocks, lease, buffer ?? null, tilePairs);
      await hold.#becomeResident({ timeoutMs: plan.readyTimeoutMs, signal: options.signal });
      return hold;
    } catch (error) {
      // Blocks that still wait for a unit will leave as soon as they get one.
      hold.dispose();
      throw error;
    }
  }

  /** The ids of the units held, rising. On AMD, ids are sparse. */
  get units(): readonly number[] {
    if (this.#open) this.#noteUnits();
    return this.#units;
  }

  /** Whether the blocks are still there: it has not been released, and its lease has not run out. */
  get active(): boolean {
    return this.#open && !this.#resources.mailbox.ended;
  }

  /** Starts the lease again. It cannot bring back a hold that has ended. */
  renew(): void {
    if (this.#open) this.#resources.mailbox.renew();
  }

  /** Gives the units back, and resolves once they are free. Later calls give the same outcome. */
  release(): Promise<HoldOutcome> {
    return (this.#outcome ??= this.#end());
  }

  /** Tells the blocks to leave, and does not wait for that. */
  dispose(): void {
    this.release().catch(() => {});
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (!this.#device.disposed) await this.release();
  }

  get #open(): boolean {
    return !this.#outcome && !this.#device.disposed;
  }

  #noteUnits(): void {
    this.#units = distinct(this.#resources.mailbox.units(this.#blocks));
  }

  async #becomeResident(options: WaitOptions): Promise<void> {
    const { stream, mailbox } = this.#resources;
    const settled = (): boolean => {
      // Asking the stream first also throws the kernel's fault, or the device's disposal.
      if (stream.isIdle() || mailbox.ready) return true;
      mailbox.renew();
      return false;
    };
    await waitUntil("the hold's blocks to become resident", settled, options).catch((error: unknown) => {
      if (!(error instanceof GpuError && error.code === 'timeout')) throw error;
      throw new GpuError('timeout', error.reason, {
        remedy: 'Other work, of this process or another, may be on the units. End it, or wait longer.',
      });
    });
    if (!mailbox.ready) {
      throw new GpuError('timeout', "The hold's lease ran out before all its blocks were resident.", {
        remedy: 'Give it a longer lease.',
      });
    }
    this.#noteUnits();
  }

  async #end(): Promise<HoldOutcome> {
    const { stream, mailbox } = this.#resources;
    this.#parking[Symbol.dispose]();
    this.#buffer?.dispose();
    await waitUntil("the hold's blocks to leave", () => stream.isIdle(), { timeoutMs: RELEASE_TIMEOUT_MS });
    this.#noteUnits();
    const heldMs = (mailbox.heldTicks * 1000) / this.#device.info.clockHz;
    const outcome = {
      heldMs,
      expired: mailbox.expired,
      moved: mailbox.moved,
      ...(this.#buffer &&
        heldMs > 0 && { bytesPerSecond: (mailbox.bytesMoved(this.#blocks) * 1000) / heldMs }),
    };
    returnResources(this.#device, this.#resources);
    return outcome;
  }
}
