import { roundUp } from '@gpu/core';
import {
  Disposables,
  type Device,
  type GpuEvent,
  type Memory,
  type Region,
  type Stream,
  type WaitOptions,
} from '@gpu/hip-native';
import { pieces } from '../sizes.js';
import { follow, InFlight } from './in-flight.js';
import { SLOT_COUNT, type Layout } from './layout.js';

/** A part of an array while it is on the device. */
export interface Chunk {
  /** Valid only for work that the callback queues on `device.stream`. */
  readonly data: Region<'device'>;
  /** Where it starts in the whole array. */
  readonly byteOffset: number;
}

/** What kernels do with the data. `read` saves the copies back, and `write` the copies in. */
export type Use = 'read-write' | 'read' | 'write';

/** Memory in two places, and the streams that bring all of it past the device's own stream. */
export class Pipeline implements Disposable {
  readonly #uploads: Stream;
  readonly #downloads: Stream;

  private constructor(
    readonly resident: Memory<'device'>,
    readonly overflow: Memory<'pinned'>,
    private readonly slots: Memory<'device'>,
    private readonly owned: Disposables,
  ) {
    this.#uploads = owned.use(resident.device.createStream());
    this.#downloads = owned.use(resident.device.createStream());
  }

  static async create(device: Device, layout: Layout, options: WaitOptions): Promise<Pipeline> {
    const made = new Disposables();
    const alloc = async <Kind extends 'device' | 'pinned'>(
      bytes: number,
      kind: Kind,
    ): Promise<Memory<Kind>> => made.use(await device.alloc(bytes, { ...options, kind }));
    try {
      // Pinning is slow, so what may fail quickly comes first.
      const resident = await alloc(layout.residentBytes, 'device');
      const slots = await alloc(SLOT_COUNT * layout.chunkBytes, 'device');
      return new Pipeline(resident, await alloc(layout.overflowBytes, 'pinned'), slots, made);
    } catch (error) {
      made[Symbol.dispose]();
      throw error;
    }
  }

  /** Queues one pass. `device.stream` reaches its end when the last chunk is back on the host. */
  async queue(visit: (chunk: Chunk) => void, use: Use, inFlight: InFlight): Promise<void> {
    const { resident, overflow } = this;
    const kernels = resident.device.stream;
    if (overflow.byteLength === 0) {
      visit({ data: resident.slice(0), byteOffset: 0 });
      return inFlight.add(kernels, resident.byteLength);
    }

    const chunkBytes = this.slots.byteLength / SLOT_COUNT;
    // A share of the resident part follows each chunk, so that no long kernel leaves the link idle.
    const shareBytes = roundUp(resident.byteLength / Math.ceil(overflow.byteLength / chunkBytes), chunkBytes);
    const shares = pieces(resident.byteLength, shareBytes);
    const vacated: (GpuEvent | undefined)[] = [];
    follow(this.#uploads, kernels);
    try {
      for (const [start, bytes] of pieces(overflow.byteLength, chunkBytes)) {
        const slot = (start / chunkBytes) % SLOT_COUNT;
        const [data, home] = [this.slots.slice(slot * chunkBytes, bytes), overflow.slice(start, bytes)];
        using previous = vacated[slot];
        if (previous) this.#uploads.waitFor(previous);
        if (use !== 'write') data.copyFrom(home, { stream: this.#uploads });
        follow(kernels, this.#uploads);
        visit({ data, byteOffset: resident.byteLength + start });
        const last = use === 'read' ? kernels : this.#downloads;
        if (use !== 'read') {
          follow(last, kernels);
          home.copyFrom(data, { stream: last });
        }
        vacated[slot] = last.record();

        const [byteOffset, share] = (shares.next().value as [number, number] | undefined) ?? [0, 0];
        if (share > 0) visit({ data: resident.slice(byteOffset, share), byteOffset });
        await inFlight.add(last, bytes + share);
      }
    } finally {
      for (const event of vacated) event?.dispose();
      // Also after an error, so that whatever comes next waits for the copies that are under way.
      if (!resident.device.disposed)
        for (const copies of [this.#uploads, this.#downloads]) follow(kernels, copies);
    }
  }

  [Symbol.dispose](): void {
    this.owned[Symbol.dispose]();
  }
}
