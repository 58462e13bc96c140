import { constants, fstatSync, statSync, writeFileSync, type Stats } from 'node:fs';
import { access, appendFile, readlink, realpath, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { attempt, InputError } from '../errors.js';
import { fileError } from './file-error.js';
import { makeFolder } from './folders.js';

type Data = string | Uint8Array;

/** Names of descriptors that are already open. They may lead to a plain file, which must not be replaced. */
const DESCRIPTOR = /^\/(?:dev\/fd\/\d+|proc\/[^/]+\/fd\/\d+)$/;

function standardStream(path: string): (NodeJS.WriteStream & { fd: number }) | undefined {
  if (path === '-' || path === '/dev/stdout') return process.stdout;
  return path === '/dev/stderr' ? process.stderr : undefined;
}

async function writeStream(stream: NodeJS.WriteStream & { fd: number }, data: Data): Promise<void> {
  // For a file, Node's stream makes one write call and ignores how much of it a full disk took.
  if (fstatSync(stream.fd).isFile()) return writeFileSync(stream.fd, data);
  return new Promise((done, fail) => stream.write(data, (error) => (error ? fail(error) : done())));
}

/** The file at the end of a chain of links, which need not exist yet. */
async function followLinks(path: string): Promise<string> {
  const target = await readlink(path).catch(() => undefined);
  return target === undefined ? path : followLinks(resolve(await realpath(dirname(path)), target));
}

/** Only root can give a new file to another user, or to a group that it is not in. */
function canKeepOwner({ uid, gid }: Stats): boolean {
  const user = process.geteuid?.() ?? 0;
  return user === 0 || (user === uid && process.getgroups!().includes(gid));
}

async function write(path: string, data: Data): Promise<void> {
  const stream = standardStream(path);
  if (stream) return writeStream(stream, data);
  const existing = statSync(path, { throwIfNoEntry: false });
  if (DESCRIPTOR.test(path) || path.endsWith('/') || (existing && !existing.isFile()))
    return appendFile(path, data);
  if (existing) {
    // Renaming over a file needs no permission on it, and root needs none at all.
    if ((existing.mode & 0o222) === 0) throw new Error('it is read-only');
    await access(path, constants.W_OK);
    if (!canKeepOwner(existing)) return writeFile(path, data);
  }
  const target = await followLinks(path);
  makeFolder(dirname(target));
  const { default: writeFileAtomic } = await import('write-file-atomic');
  // Node ignores this signal, so that a limit on file size is an error. Unless it has a listener, the library dies of it.
  if (process.listenerCount('SIGXFSZ') === 0) process.on('SIGXFSZ', () => {});
  // The library's own write also ignores how much a full disk took, so the data goes in through its hook.
  await writeFileAtomic(target, '', { tmpfileCreated: (draft) => writeFile(draft, data) as never });
}

/**
 * Writes a file so that a reader sees all of it or what was there before. It creates missing folders, keeps links,
 * permissions and the owner, and refuses a read-only file. It writes straight to a pipe, a device, `-` for standard
 * output, and a file whose owner only root could keep. A write that is cut short throws.
 */
export async function writeAtomic(path: string, data: string | Uint8Array): Promise<void> {
  try {
    await write(path, data);
  } catch (error) {
    throw fileError('write', path === '-' ? 'standard output' : path, error);
  }
}

function identityOf(file: string | 0): string | undefined {
  // If it cannot be examined, reading or writing it will say what is wrong.
  const stats = attempt(() =>
    file === 0 ? fstatSync(0, { bigint: true }) : statSync(file, { bigint: true }),
  );
  return stats?.isFile() ? `${stats.dev}:${stats.ino || file}` : undefined;
}

/** Throws `output-is-input` if `output` is one of `inputs`, under any name or link. The input `-` is standard input. */
export function refuseToOverwrite(output: string | undefined, inputs: readonly string[]): void {
  const target = output === undefined || output === '-' ? undefined : identityOf(output);
  const input = target && inputs.find((path) => identityOf(path === '-' ? 0 : path) === target);
  if (!input) return;
  const name = input === '-' ? 'standard input' : input;
  throw new InputError(
    'output-is-input',
    `writing ${output} would overwrite the input, ${name}. Name another file`,
  );
}
