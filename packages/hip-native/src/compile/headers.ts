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

/** The flags by which a header in quotes is found beside the source's name. NVRTC looks there by itself. */
function besideName(backend: Backend, { name, includeDirs }: CompilerInput): string[] {
  if (backend === 'cuda') return [];
  // A name with no folder lies in the working one, which must not hide a header of `includeDirs`.
  const folders = [...(name.includes('/') ? [] : includeDirs), dirname(resolve(name))];
  return folders.map((folder) => `-iquote${folder}`);
}

/**
 * Compiles with a stand-in for each header that is missing or unfit. If that fails, the program may have names of its
 * own that the stand-ins or the prelude also have, so it gets one attempt without those.
 */
export async function compileWithHeaders(
  compiler: Compiler,
  backend: Backend,
  source: string,
  input: CompilerInput,
): Promise<Compiled> {
  const attempt = (flag: string): Promise<Compiled> =>
    compiler.compile(source, { ...input, flags: [...input.flags, ...besideName(backend, input), flag] });
  // The host's headers have more in them, and some work in a kernel, so they get the first turn. NVRTC never sees them.
  let compiled = await attempt(`${backend === 'cuda' ? '-I' : '-idirafter'}${standInDirectory()}`);
  if (!compiled.image && backend !== 'cuda' && HOST_HEADER_ERROR.test(compiled.log))
    compiled = await attempt(`-isystem${standInDirectory()}`);
  if (compiled.image || ![source, ...input.flags].some((text) => text.includes('include'))) return compiled;
  const plain = await attempt('-DGPU_BASE_PRELUDE');
  return plain.image ? plain : compiled;
}
