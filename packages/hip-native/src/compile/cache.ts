import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { cacheFolder, makeFolder, writeAtomic } from '@gpu/core/files';
import { compilerNotes, type CompilerNotes } from './compiler.js';

const DIGEST_BYTES = 32;

function pathOf(key: string): string {
  return resolve(process.env.GPU_SDK_CACHE_DIR || join(cacheFolder(), 'kernels'), key);
}

function digestOf(content: Uint8Array): Buffer {
  return createHash('sha256').update(content).digest();
}

/** An entry is a digest of all that follows it, the compiler's notes as a line of JSON, and the image. */
async function read(key: string): Promise<Uint8Array | undefined> {
  const entry = await readFile(pathOf(key));
  const content = entry.subarray(DIGEST_BYTES);
  if (!digestOf(content).equals(entry.subarray(0, DIGEST_BYTES))) return undefined;
  const lineEnd = content.indexOf('\n');
  const image = content.subarray(lineEnd + 1);
  compilerNotes.set(image, JSON.parse(content.toString('utf8', 0, lineEnd)) as CompilerNotes);
  return image;
}

async function write(key: string, image: Uint8Array): Promise<void> {
  const content = Buffer.concat([Buffer.from(`${JSON.stringify(compilerNotes.get(image))}\n`), image]);
  makeFolder(dirname(pathOf(key)), 0o700);
  await writeAtomic(pathOf(key), Buffer.concat([digestOf(content), content]));
}

/** The image kept under a key, or else a new one. A damaged entry or a read-only home costs only a compile. */
export async function cached(key: string, build: () => Promise<Uint8Array>): Promise<Uint8Array> {
  const kept = await read(key).catch(() => undefined);
  if (kept) return kept;
  const image = await build();
  await write(key, image).catch(() => {});
  return image;
}
