import { distinct, formatCount } from '@gpu/core';
import {
  GpuError,
  msOf,
  ticksOf,
  waitUntil,
  type Device,
  type Memory,
  type WaitOptions,
} from '@gpu/hip-native';
import { kernelsOf } from './kernels.js';
import { BLOCK_SIZE, TILE_PAIR_BYTES } from './mailbox.js';
import type { Placement } from './placement.js';
import type { HoldPlan } from './plan.js';
import { coveringGrid, type CoveringGrid } from './pools.js';
import { returnResources, takeResources, type HoldResources } from './resources.js';

/** How a hold went. */
export interface HoldOutcome {
  /** From when every block was resident until the last had left, on the device's clock. */
  readonly heldMs: number;
  /** The lease ran out before the release, so whatever ran after `heldMs` had the whole device. */
  readonly expired: boolean;
  /** The driver moved blocks to other units meanwhile. `units` of the hold gives the last ones. */
  readonly moved: boolean;
  /** The placement that was asked for, if such a move undid it. What ran meanwhile did not have that placement. */
  readonly lostPlacement?: Placement;
  /** Under the `memory` load: what the blocks read and wrote together. */
  readonly bytesPerSecond?: number;
}

const RELEASE_TIMEOUT_MS = 30_000;

/** Units that are held, from {@link occupy}. Disposing of it, or of its device, gives them back. */
export class Hold implements AsyncDisposable, Disposable {
  /** The shared memory that each block reserves. */
  readonly sharedBytes: number;
  readonly #device: Device;
  readonly #plan: HoldPlan;
  readonly #resources: HoldResources;
  readonly #buffer: Memory<'device'> | undefined;
  /** The sum of the launches that have ended. A hold that left the device for a while has several. */
  readonly #total = { ticks: 0, bytes: 0, moved: false, expired: false };
  /** It is set while the blocks are launched. */
  #parking: Disposable | undefined;
  #offDevice: Promise<void> | undefined;
  #firstUnits: readonly number[] = [];
  #units: readonly number[] = [];
  #outcome: Promise<HoldOutcome> | undefined;

  private constructor(device: Device, plan: HoldPlan, resources: HoldResources, buffer?: Memory<'device'>) {
    this.sharedBytes = plan.sharedBytes;
    this.#device = device;
    this.#plan = plan;
    this.#resources = resources;
    this.#buffer = buffer;
  }

  /** @internal Launches the blocks and waits for them. It does not judge where they landed. */
  static async start(device: Device, plan: HoldPlan, options: WaitOptions): Promise<Hold> {
    const resources = await takeResources(device, options);
    const buffer = plan.loadBytes > 0 ? await device.alloc(plan.loadBytes, options) : undefined;
    const hold = new Hold(device, plan, resources, buffer);
    await hold.#launch(plan, options);
    hold.#firstUnits = hold.#units;
    return hold;
  }

  /** The ids of the units held, rising. On AMD, ids are sparse. */
  get units(): readonly number[] {
    if (this.#open && !this.#offDevice) this.#noteUnits();
    return this.#units;
  }

  /** Whether the blocks are still there: it has not been released, and its lease has not run out. */
  get active(): boolean {
    return this.#open && !this.#total.expired && (!!this.#offDevice || !this.#resources.mailbox.ended);
  }

  /** @internal Whether the driver has moved the blocks so far. */
  get moved(): boolean {
    return this.#total.moved || (this.#open && this.#resources.mailbox.moved);
  }

  /** @internal Whether the units that it was asked for may leave a pool with none free. */
  get mayStall(): boolean {
    return this.#plan.mayStall;
  }

  /** Starts the lease again. It cannot bring back a hold that has ended. */
  renew(): void {
    if (this.#open) this.#resources.mailbox.renew();
  }

  /**
   * @internal Takes the blocks off the device while `work` runs, and then puts them on the units that they first had.
   * @param taken - Gives the units that other holds have by then.
   */
  whileOffDevice(work: () => Promise<void>, taken: () => ReadonlySet<number>): Promise<void> {
    if (!this.active) return work();
    const putBack = async (): Promise<void> => {
      if (!this.active) return;
      const { pools, blocksPerUnit } = this.#plan;
      await this.#launch(coveringGrid(pools, this.#firstUnits, taken(), blocksPerUnit), {});
    };
    return (this.#offDevice = this.#leave()
      .then(() => work().finally(putBack))
      .finally(() => (this.#offDevice = undefined)));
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
    this.#units = distinct(this.#resources.mailbox.units(this.#plan.blocks));
  }

  async #launch(layout: CoveringGrid, options: WaitOptions): Promise<void> {
    const { units, blocks, load, loadBytes, leaseMs, readyTimeoutMs } = this.#plan;
    const { stream, mailbox, counters } = this.#resources;
    try {
      const kernel = (await kernelsOf(this.#device, options))[load];
      mailbox.reset(layout, blocks);
      const reason = `the hold on ${formatCount(units, 'unit')}`;
      this.#parking = await stream.park({ ...options, reason, units, stop: () => mailbox.stop() });
      const launch = { grid: layout.grid, block: BLOCK_SIZE, dynamicShared: this.sharedBytes, stream };
      const lease = ticksOf(this.#device, leaseMs, { announced: true });
      kernel.launch(
        launch,
        mailbox.memory,
        counters,
        blocks,
        lease,
        this.#buffer ?? null,
        loadBytes / TILE_PAIR_BYTES,
      );
      await this.#becomeResident({ timeoutMs: readyTimeoutMs, signal: options.signal });
    } catch (error) {
      // Blocks that still wait for a unit will leave as soon as they get one.
      this.#total.expired = true;
      this.dispose();
      throw error;
    }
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

  async #leave(): Promise<void> {
    if (!this.#parking) return;
    const { stream, mailbox } = this.#resources;
    this.#parking[Symbol.dispose]();
    this.#parking = undefined;
    await waitUntil("the hold's blocks to leave", () => stream.isIdle(), { timeoutMs: RELEASE_TIMEOUT_MS });
    if (!mailbox.ready) return;
    this.#noteUnits();
    this.#total.ticks += mailbox.heldTicks;
    this.#total.bytes += mailbox.bytesMoved(this.#plan.blocks);
    this.#total.moved ||= mailbox.moved;
    this.#total.expired ||= mailbox.expired;
  }

  async #end(): Promise<HoldOutcome> {
    // Whoever took the hold off the device gets the error of that.
    if (this.#offDevice) await this.#offDevice.catch(() => {});
    const leaving = this.#leave();
    this.#buffer?.dispose();
    await leaving;
    returnResources(this.#device, this.#resources);
    const { ticks, bytes, moved, expired } = this.#total;
    const { placement } = this.#plan;
    const heldMs = msOf(this.#device, ticks);
    return {
      heldMs,
      expired,
      moved,
      ...(moved && placement !== 'hardware' && { lostPlacement: placement }),
      ...(this.#buffer && heldMs > 0 && { bytesPerSecond: (bytes * 1000) / heldMs }),
    };
  }
}
