import { formatSize, InputError, roundDown, roundUp } from '@gpu/core';
import { KiB, MiB, PAGE_BYTES } from '../sizes.js';

/** Where the bytes of a working set are. */
export interface Layout {
  /** The start of the working set, which stays on the device. */
  readonly residentBytes: number;
  /** The rest, which lives on the host. */
  readonly overflowBytes: number;
  /** The overflow passes through the device in chunks of this size. It is 0 where nothing does. */
  readonly chunkBytes: number;
}

/** Chunks on the device at once: one arriving, one in use, one leaving, and one to absorb jitter. */
export const SLOT_COUNT = 4;
/** Large enough that the gap between two copies costs under a percent of a PCIe 5 link. */
const LARGEST_CHUNK_BYTES = 64 * MiB;
/** The link runs one way only for the first and the last chunk, so there should be many. */
const CHUNKS_WANTED = 64;

/** What fits stays on the device. */
export function directLayout(bytes: number, roomBytes: number, step = PAGE_BYTES): Layout {
  const residentBytes = bytes <= roomBytes ? bytes : roundDown(roomBytes, step);
  return { residentBytes, overflowBytes: bytes - residentBytes, chunkBytes: 0 };
}

/** What fits beside the slots that the overflow passes through stays on the device. No item is split in two. */
export function stagedLayout(
  bytes: number,
  roomBytes: number,
  itemBytes = 1,
  askedChunkBytes?: number,
): Layout {
  if (bytes <= roomBytes) return directLayout(bytes, roomBytes);
  const step = roundUp(PAGE_BYTES, itemBytes);
  const balanced = Math.max(256 * KiB, (bytes - roomBytes) / CHUNKS_WANTED);
  const wantedBytes = askedChunkBytes ?? Math.min(balanced, LARGEST_CHUNK_BYTES, roomBytes / SLOT_COUNT / 2);
  const chunkBytes = Math.max(step, roundDown(wantedBytes, step));
  if (SLOT_COUNT * chunkBytes > roomBytes) {
    throw new InputError(
      'not-enough-device-memory',
      `Staging needs ${SLOT_COUNT} chunks of ${formatSize(chunkBytes)} on the device, and has ${formatSize(roomBytes)}.`,
    );
  }
  return { ...directLayout(bytes, roomBytes - SLOT_COUNT * chunkBytes, step), chunkBytes };
}

/** The device memory that a layout takes. */
export function deviceBytesOf({ residentBytes, chunkBytes }: Layout): number {
  return residentBytes + SLOT_COUNT * chunkBytes;
}
