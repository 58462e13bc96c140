/** Where tests find outside programs, and what happens when one is missing. */
import { accessSync, constants, existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

/** The folder that `tools/toolchains.sh` installs into. */
export const toolchainsRoot: string =
  process.env.GPU_SDK_TOOLCHAINS ||
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'gpu-sdk', 'toolchains');

/**
 * Passes on what was found. What is missing is announced, so that the tests that need it can skip; with
 * GPU_SDK_REQUIRE_TOOLS=1, which CI sets, it is an error.
 */
export function needed<T>(what: string, found: T | undefined, remedy: string): T | undefined {
  if (found !== undefined) return found;
  if (process.env.GPU_SDK_REQUIRE_TOOLS === '1') throw new Error(`${what} is missing; ${remedy}`);
  process.stderr.write(`Skipping the tests that need ${what}; ${remedy}\n`);
  return undefined;
}

/** The path of the first of these programs that is on PATH: `describe.skipIf(!program('clang-22'))`. */
export function program(...names: [string, ...string[]]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return needed(names[0], paths.find(isExecutable), 'install it, and put it on PATH');
}

/** The path of clang, if it has beside it the programs that it runs: `clangWith('clang-offload-bundler', 'lld')`. */
export function clangWith(...helpers: string[]): string | undefined {
  const clang = program('clang-22');
  if (!clang) return undefined;
  const found = helpers.every((name) => {
    const path = join(dirname(realpathSync(clang)), name);
    return needed(name, isExecutable(path) ? path : undefined, 'install the packages that .ci/run lists');
  });
  return found ? clang : undefined;
}

/** The path of something that `tools/toolchains.sh` installs: `toolchain('cuda-12.1', 'lib/libnvrtc.so.12')`. */
export function toolchain(name: string, file = ''): string | undefined {
  const path = join(toolchainsRoot, name, file);
  return needed(join(name, file), existsSync(path) ? path : undefined, `run tools/toolchains.sh ${name}`);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
