import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { cacheFolder, makeFolder, writeAtomic } from '@gpu/core/files';

const DIGEST_BYTES = 32;

function pathOf(key: string): string {
  return resolve(process.env.GPU_SDK_CACHE_DIR || join(cacheFolder(), 'kernels'), key);
}

function digestOf(image: Uint8Array): Buffer {
  return createHash('sha256').update(image).digest();
}

async function read(key: string): Promise<Uint8Array | undefined> {
  const entry = await readFile(pathOf(key));
  const image = entry.subarray(DIGEST_BYTES);
  return digestOf(image).equals(entry.subarray(0, DIGEST_BYTES)) ? image : undefined;
}

async function write(key: string, image: Uint8Array): Promise<void> {
  makeFolder(dirname(pathOf(key)), 0o700);
  await writeAtomic(pathOf(key), Buffer.concat([digestOf(image), image]));
}

/** The image kept under a key, or else a new one. A damaged entry or a read-only home costs only a compile. */
export async function cached(key: string, build: () => Promise<Uint8Array>): Promise<Uint8Array> {
  const kept = await read(key).catch(() => undefined);
  if (kept) return kept;
  const image = await build();
  await write(key, image).catch(() => {});
  return image;
}
