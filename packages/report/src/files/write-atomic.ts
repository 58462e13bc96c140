import { appendFile, mkdir, open, readlink, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { fileError } from './file-error.js';

/** Names of descriptors that are already open. They may lead to a plain file, which must not be replaced. */
const DESCRIPTOR = /^\/(?:dev\/(?:stdout|stderr|fd\/\d+)|proc\/[^/]+\/fd\/\d+)$/;

function standardStream(path: string): NodeJS.WriteStream | undefined {
  if (path === '-' || path === '/dev/stdout') return process.stdout;
  return path === '/dev/stderr' ? process.stderr : undefined;
}

/** The file at the end of a chain of links, which need not exist yet. */
async function followLinks(path: string): Promise<string> {
  const target = await readlink(path).catch(() => undefined);
  return target === undefined ? path : followLinks(resolve(await realpath(dirname(path)), target));
}

async function replace(path: string, data: string | Uint8Array, mode: number | undefined): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  // Process ids repeat across the nodes that share a folder.
  const temporary = join(dirname(path), `.gpu-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  const file = await open(temporary, 'wx');
  try {
    try {
      if (mode !== undefined) await file.chmod(mode & 0o777);
      await file.writeFile(data);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

async function write(path: string, data: string | Uint8Array): Promise<void> {
  const stream = standardStream(path);
  if (stream)
    return new Promise((done, fail) => stream.write(data, (error) => (error ? fail(error) : done())));
  const existing = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  if (DESCRIPTOR.test(path) || path.endsWith('/') || (existing && !existing.isFile()))
    return appendFile(path, data);
  return replace(await followLinks(path), data, existing?.mode);
}

/**
 * Writes a file so that a reader sees all of it or what was there before. It creates missing folders, keeps
 * links and permissions, and writes straight to a pipe, a device, or `-` for standard output.
 */
export async function writeAtomic(path: string, data: string | Uint8Array): Promise<void> {
  try {
    await write(path, data);
  } catch (error) {
    throw fileError('write', path, error);
  }
}
