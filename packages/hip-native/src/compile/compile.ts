import { dirname, resolve } from 'node:path';
import { GpuError } from '@gpu/core';
import { compileKernels, compilerIdentity } from '@gpu/emulator';
import { invalid, requireObject, requireText, requireTexts } from '../validate.js';
import { bounded, type WaitOptions } from '../wait.js';
import { cached } from './cache.js';
import type { Compiler } from './compiler.js';
import { fingerprint, preludeDirectory } from './fingerprint.js';
import { vendorCompiler } from './rtc.js';
import { backendOf } from './targets.js';
import { requireTemporarySpace } from './temporary-space.js';

/** How source is compiled. */
export interface SourceOptions extends WaitOptions {
  /** What the compiler's log calls the source. */
  readonly name?: string;
  /** Macros to define. */
  readonly defines?: Readonly<Record<string, string | number>>;
  readonly includeDirs?: readonly string[];
  /** Passed to the compiler as they are, so they differ between vendors. */
  readonly flags?: readonly string[];
  /** With `false`, the on-disk cache is neither read nor written. */
  readonly cache?: boolean;
}

/** @param runtime - The path of the runtime in use, beside which its compiler is looked for first. */
export async function compileFor(
  source: string,
  target: string,
  options: SourceOptions,
  runtime?: string,
): Promise<Uint8Array> {
  const {
    name = 'kernel.hip',
    defines = {},
    includeDirs = [],
    flags = [],
    cache = true,
  } = requireObject('options', options);
  const code = requireText('source', source).replace(/^\uFEFF/, '');
  const macros = Object.entries(requireObject('defines', defines)).map(([macro, value]) => {
    if (!/^[A-Za-z_]\w*$/.test(macro)) throw invalid('a name in defines', 'an identifier', macro);
    if (!['string', 'number', 'bigint', 'boolean'].includes(typeof value)) {
      throw invalid(`defines.${macro}`, 'a string or a number', value);
    }
    return `-D${macro}=${value}`;
  });
  const input = {
    name: requireText('name', name),
    includeDirs: [
      ...requireTexts('includeDirs', includeDirs).map((folder) => resolve(folder)),
      preludeDirectory(),
    ],
    flags: [...requireTexts('defines', macros), ...requireTexts('flags', flags)],
  };
  const backend = backendOf(target);
  const compiler: Compiler =
    backend === 'emulator'
      ? { identity: compilerIdentity(), compile: compileKernels }
      : vendorCompiler(backend, target, runtime);

  const build = async (): Promise<Uint8Array> => {
    const stop = new AbortController();
    try {
      const start = (): ReturnType<Compiler['compile']> =>
        compiler.compile(code, { ...input, signal: stop.signal });
      const { image, log } = await bounded(`${name} to compile`, options, start);
      if (image) return image;
      throw new GpuError('compile-failed', `${name} did not compile for ${target}:`, { log });
    } catch (error) {
      stop.abort();
      const failed = error instanceof GpuError && ['compile-failed', 'compiler-crashed'].includes(error.code);
      if (failed && backend === 'hip') requireTemporarySpace();
      throw error;
    }
  };
  // A flag may bring in headers that the fingerprint does not see.
  const cacheable = cache && !flags.some((flag) => /^(-I|-i|--include|--pre-include|@)/.test(flag));
  // NVRTC takes the name for a path, and looks for headers beside that too.
  const searched = [dirname(resolve(name)), ...input.includeDirs];
  const key = cacheable && fingerprint(code, searched, [compiler.identity, target, input]);
  return key ? cached(key, build) : build();
}

/**
 * Compiles HIP or CUDA source with no GPU, to bytes that `device.loadModule` takes. The compiler is hiprtc,
 * NVRTC or the host's, in a process of its own. Results are cached on disk.
 *
 * @param target - `gfx942`, `sm_90` for a cubin, `compute_75` for PTX, or the emulator's `emu1`.
 */
export function compile(source: string, target: string, options: SourceOptions = {}): Promise<Uint8Array> {
  return compileFor(source, target, options);
}
