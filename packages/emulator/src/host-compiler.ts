import { createHash } from 'node:crypto';
import { accessSync, constants, readFileSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { GpuError, messageOf } from '@gpu/core';
import { runCommand } from '@gpu/core/command';
import { fileError } from '@gpu/core/files';

/** The headers that give the host compiler the kernel language. */
export function includeDirectory(): string {
  return fileURLToPath(new URL('../include', import.meta.url));
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function locate(name: string): string | undefined {
  const directories = name.includes('/') ? ['.'] : (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return directories.map((directory) => resolve(directory, name)).find(isProgram);
}

/** The compiler's path and leading arguments: `CXX` may hold several words, as in `ccache g++`. */
function findCompiler(): [path: string, ...leading: string[]] | undefined {
  const [chosen, ...leading] = process.env.CXX?.trim().split(/\s+/) ?? [];
  const path = (chosen ? [chosen] : ['g++', 'c++', 'clang++']).map(locate).find(Boolean);
  return path === undefined ? undefined : [path, ...leading];
}

let ownFiles: string | undefined;

/** A digest of the headers and of this code, which holds the flags and the rewriting. */
function digestOwnFiles(): string {
  const root = includeDirectory();
  const headers = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.h'),
  );
  const hash = createHash('sha256');
  for (const name of [...headers.sort(), '../dist/index.js']) hash.update(readFileSync(join(root, name)));
  return hash.digest('hex').slice(0, 16);
}

/** A cache key for compiled kernels: it changes with the host compiler and with this package. It starts no process. */
export function compilerIdentity(): string {
  ownFiles ??= digestOwnFiles();
  const compiler = findCompiler();
  if (!compiler) return `${process.arch} ${ownFiles} no compiler`;
  const [path, ...leading] = compiler;
  const { size, mtimeMs } = statSync(path);
  return [process.arch, ownFiles, realpathSync(path), ...leading, size, mtimeMs].join(' ');
}

export interface CompilerRun {
  readonly succeeded: boolean;
  readonly log: string;
}

const NO_COMPILER_REMEDY = 'Install g++, or set CXX to a compiler.';
/** The C library's words for a write that found no room. The compiler exits as it does for an error in the source. */
const NO_ROOM =
  /^\S.*: '?(No space left on device|Disk quota exceeded|File too large|File size limit exceeded)/m;

/** Runs the host compiler in a directory, which also takes its temporary files. */
export async function runCompiler(
  args: readonly string[],
  directory: string,
  signal: AbortSignal | undefined,
): Promise<CompilerRun> {
  signal?.throwIfAborted();
  const compiler = findCompiler();
  if (!compiler) {
    const tried = process.env.CXX?.trim()
      ? `CXX is "${process.env.CXX}"`
      : 'g++, c++ and clang++ are not on PATH';
    throw new GpuError(
      'no-compiler',
      `The emulator needs a C++ compiler to build kernels from source, and found none: ${tried}. ${NO_COMPILER_REMEDY}`,
    );
  }
  const [path, ...leading] = compiler;
  const env = { ...process.env, TMPDIR: directory, LC_ALL: 'C' };
  const { exit, stderr } = await runCommand(path, [...leading, ...args], {
    cwd: directory,
    env,
    signal,
  }).catch((cause: unknown) => {
    signal?.throwIfAborted();
    throw new GpuError(
      'no-compiler',
      `${path} cannot be started: ${messageOf(cause)}. ${NO_COMPILER_REMEDY}`,
      { cause },
    );
  });
  const noRoom = exit !== 0 && NO_ROOM.exec(stderr);
  if (noRoom) throw fileError('write', directory, new Error(noRoom[1]!.toLowerCase()));
  return {
    succeeded: exit === 0,
    log: typeof exit === 'string' ? `${stderr}${path} was ended by ${exit}\n` : stderr,
  };
}
