import { InputError } from '@gpu/report';
import { type ByteSource, memorySource, rangedSource, type ReadAt } from '../byte-source.js';
import { MAX_UNSEEKABLE_BYTES, requireSize } from '../limits.js';
import { nodeModule } from './node-modules.js';

const BLOCK_BYTES = 4096;

/** The codes of `fileError` in `@gpu/report/files`, which a browser bundle cannot import. */
function unreadable(cause: unknown): InputError {
  const { code, message } = cause as NodeJS.ErrnoException;
  const reason = /^\w+: ([^,]+)/.exec(message)?.[1] ?? message;
  return new InputError(code === 'ENOENT' ? 'file-not-found' : 'file-unreadable', reason, { cause });
}

/** Runs a call of the file system, and words its failure for a user. */
export function accessing<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw unreadable(error);
  }
}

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
  const fs = await nodeModule('fs');
  const descriptor = accessing(() => fs.openSync(path, 'r'));
  const readAt = (position: number, length: number): Uint8Array => {
    const bytes = new Uint8Array(length);
    for (let done = 0; done < length;) {
      const count = accessing(() => fs.readSync(descriptor, bytes, done, length - done, position + done));
      if (count === 0) throw new InputError('truncated-binary', 'truncated while it was being read');
      done += count;
    }
    return bytes;
  };
  try {
    const { size } = fs.fstatSync(descriptor);
    return await use(rangedSource(buffered(readAt, size), size));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** All that comes from a pipe, such as `/dev/stdin`, which cannot be read by ranges. */
export async function readPipe(path: string): Promise<ByteSource> {
  const fs = await nodeModule('fs');
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of fs.createReadStream(path) as AsyncIterable<Buffer>) {
      requireSize('what has come from the pipe', (size += chunk.length), MAX_UNSEEKABLE_BYTES);
      chunks.push(chunk);
    }
  } catch (error) {
    throw error instanceof InputError ? error : unreadable(error);
  }
  return memorySource(Buffer.concat(chunks));
}
