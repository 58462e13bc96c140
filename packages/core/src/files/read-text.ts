import { constants, createReadStream, openSync, readFileSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { Socket } from 'node:net';
import { decodeText } from '../text/decode-text.js';
import { attempt, InputError } from '../errors.js';
import { formatSize } from '../quantities.js';
import { fileError } from './file-error.js';

const DEFAULT_MAX_BYTES = 64 * 1024 ** 2;

/** A file stream would wait for a pipe in a thread, and Node cannot exit until that thread is done. */
function openPipe(path: string): Socket {
  return new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
}

async function readLimited(path: string, maxBytes: number): Promise<Buffer> {
  const tooLarge = (): InputError =>
    new InputError('file-too-large', `${path} is larger than the limit of ${formatSize(maxBytes)}`);
  const isStdin = path === '-' || path === '/dev/stdin';
  const stats = isStdin ? undefined : await stat(path);
  if (stats?.isFile()) {
    if (stats.size > maxBytes) throw tooLarge();
    return readFile(path);
  }
  // A pipe has no size to ask for, and may have no end.
  const chunks: Buffer[] = [];
  let size = 0;
  const stream = isStdin ? process.stdin : stats?.isFIFO() ? openPipe(path) : createReadStream(path);
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Reads a file, or standard input for `-`. Any failure is an `InputError` that names the file. `maxBytes` is 64 MiB by default. */
export function readBytes(path: string, options: { maxBytes?: number } = {}): Promise<Uint8Array> {
  return readLimited(path, options.maxBytes ?? DEFAULT_MAX_BYTES).catch((error: unknown) => {
    throw fileError('read', path, error);
  });
}

/**
 * Reads a text file as people save it (UTF-8 or UTF-16, with any line endings); `-` is standard input. Any failure is an
 * `InputError` that names the file. `maxBytes` is 64 MiB by default.
 */
export async function readText(path: string, options: { maxBytes?: number } = {}): Promise<string> {
  return decodeText(await readBytes(path, options), path);
}

/** The text of a small file under `/proc` or `/sys`. It is empty if the file is missing or may not be read. */
export function readSystemFile(path: string): string {
  return attempt(() => readFileSync(path, 'utf8')) ?? '';
}
