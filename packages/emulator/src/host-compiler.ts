import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { accessSync, constants, readFileSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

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
    throw new Error(
      `The emulator needs a C++ compiler to build kernels from source, and found none: ${tried}. ` +
        'Install g++, or set CXX to a compiler.',
    );
  }
  const [path, ...leading] = compiler;
  const child = spawn(path, [...leading, ...args], {
    cwd: directory,
    env: { ...process.env, TMPDIR: directory, LC_ALL: 'C' },
    stdio: ['ignore', 'ignore', 'pipe'],
    ...(signal && { signal }),
  });
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (log += text));
  return new Promise((done, fail) => {
    child.on('error', (error) => fail(signal?.aborted ? signal.reason : error));
    child.on('close', (status, killer) =>
      done({ succeeded: status === 0, log: killer ? `${log}${path} was ended by ${killer}\n` : log }),
    );
  });
}
