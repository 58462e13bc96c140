import { formatSize, InputError } from '@gpu/report';
import { KiB, MiB, pageBytes, roundDown, roundUp } from '../sizes.js';

/** Where the bytes of a working set are. */
export interface Layout {
  /** The start of it, which stays on the device. */
  readonly residentBytes: number;
  /** The rest, which lives on the host. */
  readonly overflowBytes: number;
  /** The overflow passes through the device in chunks of this size; 0 where nothing does. */
  readonly chunkBytes: number;
}

/** Chunks on the device at once: one arriving, one in use, one leaving, and one to absorb jitter. */
export const slotCount = 4;
/** Large enough that the gap between two copies costs under a percent of a PCIe 5 link. */
const largestChunkBytes = 64 * MiB;
/** The link runs one way only for the first and the last chunk, so there should be many. */
const chunksWanted = 64;

/** What fits stays on the device. */
export function directLayout(bytes: number, roomBytes: number, step = pageBytes): Layout {
  const residentBytes = bytes <= roomBytes ? bytes : roundDown(roomBytes, step);
  return { residentBytes, overflowBytes: bytes - residentBytes, chunkBytes: 0 };
}

/** The same, less the slots that the overflow passes through. No item is split between two parts. */
export function stagedLayout(bytes: number, roomBytes: number, itemBytes = 1, chunkWish?: number): Layout {
  if (bytes <= roomBytes) return directLayout(bytes, roomBytes);
  const step = roundUp(pageBytes, itemBytes);
  const balanced = Math.max(256 * KiB, (bytes - roomBytes) / chunksWanted);
  const wish = chunkWish ?? Math.min(balanced, largestChunkBytes, roomBytes / slotCount / 2);
  const chunkBytes = Math.max(step, roundDown(wish, step));
  if (slotCount * chunkBytes > roomBytes) {
    throw new InputError(
      'not-enough-device-memory',
      `Staging needs ${slotCount} chunks of ${formatSize(chunkBytes)} on the device, and has ${formatSize(roomBytes)}.`,
    );
  }
  return { ...directLayout(bytes, roomBytes - slotCount * chunkBytes, step), chunkBytes };
}

/** The device memory that a layout takes. */
export function deviceBytesOf({ residentBytes, chunkBytes }: Layout): number {
  return residentBytes + slotCount * chunkBytes;
}
