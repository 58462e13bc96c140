import { dirname, resolve } from 'node:path';
import { GpuError } from '@gpu/core';
import { compileKernels, compilerIdentity } from '@gpu/emulator';
import { unknownOptionsCheck } from '../unknown-options.js';
import { requireObject, requireText, requireTexts } from '../validate.js';
import { bounded, type WaitOptions } from '../wait.js';
import { cached } from './cache.js';
import { compilerNotes, type Compiler } from './compiler.js';
import { fingerprint, preludeDirectory } from './fingerprint.js';
import { compileWithHeaders, standInDirectory } from './headers.js';
import { macrosFor } from './macros.js';
import { vendorCompiler } from './rtc.js';
import { backendOf } from './targets.js';
import { requireTemporarySpace } from './temporary-space.js';

/** How source is compiled. */
export interface SourceOptions extends WaitOptions {
  /** What the compiler's log calls the source. A header in quotes is also looked for beside it. */
  readonly name?: string;
  /** Macros to define. */
  readonly defines?: Readonly<Record<string, string | number>>;
  /** Instances of kernel templates to build, such as `reduce<float, 128>`. `module.kernel` takes the same text. */
  readonly templates?: readonly string[];
  readonly includeDirs?: readonly string[];
  /** Passed to the compiler as they are, so they differ between vendors. */
  readonly flags?: readonly string[];
  /** With `false`, the on-disk cache is neither read nor written. */
  readonly cache?: boolean;
}

const warnOfUnknownOptions = unknownOptionsCheck<SourceOptions>('A compilation', {
  name: true,
  defines: true,
  templates: true,
  includeDirs: true,
  flags: true,
  cache: true,
  timeoutMs: true,
  signal: true,
});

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
    templates = [],
    includeDirs = [],
    flags = [],
    cache = true,
  } = requireObject('options', options);
  warnOfUnknownOptions(options);
  const text = requireText('source', source).replace(/^\uFEFF/, '');
  const backend = backendOf(target);
  const macros = macrosFor(backend, defines, requireTexts('flags', flags));
  const code = macros.lines + text;
  const input = {
    name: requireText('name', name),
    includeDirs: [
      ...requireTexts('includeDirs', includeDirs).map((folder) => resolve(folder)),
      preludeDirectory(),
    ],
    flags: [...macros.flags, ...flags],
    templates: [...new Set(requireTexts('templates', templates))],
  };
  const compiler: Compiler =
    backend === 'emulator'
      ? { identity: compilerIdentity(), compile: compileKernels }
      : vendorCompiler(backend, target, runtime);

  const build = async (): Promise<Uint8Array> => {
    const stop = new AbortController();
    try {
      const start = (): ReturnType<Compiler['compile']> =>
        compileWithHeaders(compiler, backend, code, { ...input, signal: stop.signal });
      const { image, log, symbols = {} } = await bounded(`${name} to compile`, options, start);
      if (!image) throw new GpuError('compile-failed', `${name} did not compile for ${target}:`, { log });
      compilerNotes.set(image, { log, symbols });
      return image;
    } catch (error) {
      stop.abort();
      const failed = error instanceof GpuError && ['compile-failed', 'compiler-crashed'].includes(error.code);
      if (failed && backend === 'hip') requireTemporarySpace();
      throw error;
    }
  };
  // A flag may bring in headers that the fingerprint does not see.
  const cacheable = cache && !flags.some((flag) => /^(-I|-i|--include|--pre-include|@)/.test(flag));
  const searched = [dirname(resolve(name)), ...input.includeDirs, standInDirectory()];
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
