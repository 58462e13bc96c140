import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { InputError } from '@gpu/core';
import { rangedSource, type ByteSource, type ReadAt } from '@gpu/core/binary';
import { accessing } from '@gpu/core/files';

const BLOCK_BYTES = 4096;

/** Serves small reads from the last block read, since headers lie close together. */
function buffered(readAt: ReadAt, size: number): ReadAt {
  let [start, block]: [number, Uint8Array] = [0, new Uint8Array()];
  return (position, length) => {
    if (length > BLOCK_BYTES) return readAt(position, length);
    if (position < start || position + length > start + block.length) {
      [start, block] = [position, readAt(position, Math.min(BLOCK_BYTES, size - position))];
    }
    return block.subarray(position - start, position - start + length);
  };
}

/** Calls `use` with a file that is read by ranges. The source is closed afterwards. */
export async function withFile<T>(path: string, use: (source: ByteSource) => T | Promise<T>): Promise<T> {
  const descriptor = accessing('read', path, () => openSync(path, 'r'));
  const readAt = (position: number, length: number): Uint8Array => {
    const bytes = new Uint8Array(length);
    for (let done = 0; done < length;) {
      const count = accessing('read', path, () =>
        readSync(descriptor, bytes, done, length - done, position + done),
      );
      if (count === 0) throw new InputError('truncated-binary', 'truncated while it was being read');
      done += count;
    }
    return bytes;
  };
  try {
    const { size } = fstatSync(descriptor);
    return await use(rangedSource(buffered(readAt, size), size));
  } finally {
    closeSync(descriptor);
  }
}
