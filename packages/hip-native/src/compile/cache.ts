import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

const digestBytes = 32;

function pathOf(key: string): string {
  const { GPU_SDK_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return join(
    GPU_SDK_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'gpu-sdk', 'kernels'),
    key,
  );
}

function digestOf(image: Uint8Array): Buffer {
  return createHash('sha256').update(image).digest();
}

async function read(key: string): Promise<Uint8Array | undefined> {
  const entry = await readFile(pathOf(key));
  const image = entry.subarray(digestBytes);
  return digestOf(image).equals(entry.subarray(0, digestBytes)) ? image : undefined;
}

async function write(key: string, image: Uint8Array): Promise<void> {
  const path = pathOf(key);
  const draft = `${path}.${randomUUID()}`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  try {
    await writeFile(draft, Buffer.concat([digestOf(image), image]));
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** The image kept under a key, or else a new one. A damaged entry or a read-only home costs only a compile. */
export async function cached(key: string, build: () => Promise<Uint8Array>): Promise<Uint8Array> {
  const kept = await read(key).catch(() => undefined);
  if (kept) return kept;
  const image = await build();
  await write(key, image).catch(() => {});
  return image;
}
