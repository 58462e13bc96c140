import { GpuError } from '@gpu/core';
import { addon } from './addon.js';
import type { Context, IdleMemory } from './context.js';
import type { Device } from './device.js';
import { FLAGS } from './driver/constants.js';
import { withReason } from './errors.js';
import { managedIsBanned } from './managed-ban.js';
import type { Resource } from './resource.js';
import { waitUntil, type WaitOptions } from './wait.js';

/**
 * Where memory lives.
 * - `device`: on the device.
 * - `pinned`: on the host, for fast copies.
 * - `mapped`: pinned, and kernels use it in place; both sides see each other's writes while a kernel runs.
 * - `managed`: moved between the two by the driver.
 */
export type MemoryKind = 'device' | 'pinned' | 'mapped' | 'managed';

/** Freeing more than this takes long enough to be done off the event loop. */
const SLOW_FREE_BYTES = 64 * 2 ** 20;
/** Node 20 makes no larger buffer over outside memory. */
export const LARGEST_VIEW_BYTES = 2 ** 32;

/** Refuses managed memory where the environment bans it. Every way to such memory passes through here. */
export function assertManagedAllowed(context: Context, remedy: string): void {
  if (context.info.managedCannotHang || !managedIsBanned()) return;
  throw new GpuError(
    'managed-forbidden',
    'GPU_SDK_FORBID_MANAGED is set, so managed memory is refused on a real GPU.',
    {
      remedy,
    },
  );
}

function acquire(context: Context, kind: MemoryKind, bytes: number, options: WaitOptions): Promise<number> {
  switch (kind) {
    case 'device':
      return context.acquire('deviceAlloc', [bytes], 'deviceFree', options);
    case 'pinned':
      return context.acquire('hostAlloc', [bytes, 0], 'hostFree', options);
    case 'mapped': {
      const mapped = context.constant(FLAGS.hostMapped) | context.constant(FLAGS.hostCoherent);
      return context.acquire('hostAlloc', [bytes, mapped], 'hostFree', options);
    }
    case 'managed':
      assertManagedAllowed(context, 'Use device, pinned or mapped memory.');
      return context.acquire(
        'managedAlloc',
        [bytes, context.constant(FLAGS.managedGlobal)],
        'deviceFree',
        options,
      );
  }
}

async function acquireAfterFrees(
  device: Resource,
  kind: MemoryKind,
  bytes: number,
  options: WaitOptions,
): Promise<number> {
  const context = device.live();
  const pools = (): IdleMemory[] => (kind === 'device' ? [...context.pools] : []);
  // By the time that this one fails, another allocation may have trimmed the pools, and all may have been freed.
  const roomMayCome = !context.releases.drain() || pools().some((pool) => pool.idleBytes > 0);
  try {
    return await acquire(context, kind, bytes, options);
  } catch (error) {
    if (!(error instanceof GpuError && error.code === 'out-of-memory')) throw error;
    const idle = pools().filter((pool) => pool.idleBytes > 0);
    // Nothing can be freed beside a parked kernel, so then the pools keep what they have.
    if (context.parked.size > 0 || (!roomMayCome && idle.length === 0 && context.releases.drain())) {
      throw withReason(error, `No room for ${bytes} bytes of ${kind} memory: ${error.reason}`);
    }
    for (const pool of idle) pool.trim();
    await waitUntil('disposed memory to be freed', () => context.releases.drain(), options);
    return acquireAfterFrees(device, kind, bytes, options);
  }
}

function adopt(
  device: Resource,
  kind: MemoryKind,
  address: number,
  bytes: number,
  views: Set<WeakRef<ArrayBuffer>>,
): Resource {
  const { context } = device;
  const releaser = kind === 'pinned' || kind === 'mapped' ? 'hostFree' : 'deviceFree';
  return device.child(`${kind} memory`, () => {
    for (const view of views) {
      const buffer = view.deref();
      if (buffer) addon().detach(buffer);
    }
    context.releases.add(() =>
      bytes > SLOW_FREE_BYTES ? context.releaseAsync(releaser, address) : context.release(releaser, address),
    );
  });
}

/** A view keeps its memory alive. */
const viewed = new WeakMap<ArrayBuffer, Allocation>();

/** One block of memory from the driver, which its regions share. */
export class Allocation {
  readonly resource: Resource;
  readonly deviceAddress: number;
  readonly #views = new Set<WeakRef<ArrayBuffer>>();
  #whole: ArrayBuffer | undefined;

  private constructor(
    readonly device: Device,
    readonly kind: MemoryKind,
    readonly hostAddress: number,
    readonly bytes: number,
  ) {
    this.resource = adopt(device.resource, kind, hostAddress, bytes, this.#views).tiedTo(this);
    try {
      this.deviceAddress =
        kind === 'mapped' ? this.resource.context.call('hostDevicePointer', hostAddress, 0)[0] : hostAddress;
    } catch (error) {
      this.resource.dispose();
      throw error;
    }
  }

  static async create(
    device: Device,
    kind: MemoryKind,
    bytes: number,
    options: WaitOptions,
  ): Promise<Allocation> {
    // The vendors disagree on an allocation of nothing.
    const address = await acquireAfterFrees(device.resource, kind, Math.max(bytes, 1), options);
    return new Allocation(device, kind, address, bytes);
  }

  /** A buffer over a range of the host's side, and where that range starts in it. Disposal empties it. */
  window(offset: number, bytes: number): [buffer: ArrayBuffer, offset: number] {
    this.resource.assertLive();
    if (this.bytes > LARGEST_VIEW_BYTES) return [this.#view(offset, bytes), 0];
    return [(this.#whole ??= this.#view(0, this.bytes)), offset];
  }

  #view(offset: number, bytes: number): ArrayBuffer {
    for (const view of this.#views) if (!view.deref()) this.#views.delete(view);
    const buffer = addon().view(this.hostAddress + offset, bytes);
    this.#views.add(new WeakRef(buffer));
    viewed.set(buffer, this);
    return buffer;
  }
}
