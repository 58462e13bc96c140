/** Makes all compilers find the same headers. */
import { dirname, join, resolve } from 'node:path';
import type { Compiled } from '@gpu/emulator';
import type { Backend } from '../driver/backends.js';
import type { Compiler, CompilerInput } from './compiler.js';
import { preludeDirectory } from './fingerprint.js';

/** An error in a header of the host's C or C++ library, as clang and GCC print one. */
const HOST_HEADER_ERROR = /^\S*\/(usr\/include|include\/c\+\+)\/\S+ (fatal )?error:/m;

/** The folder of our stand-ins for `<cuda_fp16.h>`, `<cstdint>` and their kind. */
export function standInDirectory(): string {
  return join(preludeDirectory(), 'stand-ins');
}

/** Compiles with the headers beside the source's name, and with a stand-in for each header that is missing or unfit. */
export async function compileWithHeaders(
  compiler: Compiler,
  backend: Backend,
  source: string,
  input: CompilerInput,
): Promise<Compiled> {
  const attempt = (...more: string[]): Promise<Compiled> =>
    compiler.compile(source, { ...input, flags: [...input.flags, ...more] });
  // NVRTC looks beside the name by itself, and never in the host's folders.
  if (backend === 'cuda') return attempt(`-I${standInDirectory()}`);

  // A name with no folder lies in the working one, which must not hide a header of `includeDirs`.
  const folders = [...(input.name.includes('/') ? [] : input.includeDirs), dirname(resolve(input.name))];
  const beside = folders.map((folder) => `-iquote${folder}`);
  // The host's headers have more in them, and some work in a kernel, so they get the first turn.
  const compiled = await attempt(...beside, `-idirafter${standInDirectory()}`);
  if (compiled.image || !HOST_HEADER_ERROR.test(compiled.log)) return compiled;
  return attempt(...beside, `-isystem${standInDirectory()}`);
}
