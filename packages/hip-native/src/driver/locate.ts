import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import type { Api } from './library.js';

function folders(roots: readonly (string | undefined)[]): string[] {
  return roots.flatMap((root) => (root ? [join(root, 'lib64'), join(root, 'lib')] : []));
}

function toolkitFolders(api: Api): string[] {
  const { env } = process;
  if (api === 'cuda') return folders([env.CUDA_HOME, env.CUDA_PATH, env.CONDA_PREFIX, '/usr/local/cuda']);
  return folders([env.ROCM_PATH, env.HIP_PATH, env.CONDA_PREFIX, '/opt/rocm']);
}

function within(directories: readonly string[], names: readonly string[]): string[] {
  return directories.flatMap((directory) => names.map((name) => join(directory, name))).filter(existsSync);
}

/** The variable that names a vendor's runtime. */
export const runtimeVariable = { hip: 'GPU_SDK_HIP_LIBRARY', cuda: 'GPU_SDK_CUDA_LIBRARY' } as const;

/** What to try opening for a vendor's runtime, in order. A path that the user set is the only one tried. */
export function runtimeCandidates(api: Api): string[] {
  const chosen = process.env[runtimeVariable[api]];
  if (chosen) return [chosen];
  // A toolkit's libcuda is a stub; the real one comes with the driver, on the loader's own path.
  if (api === 'cuda') return ['libcuda.so.1'];
  const names = ['libamdhip64.so.7', 'libamdhip64.so.6'];
  return [...names, ...within(toolkitFolders(api), names)];
}

/** The variable that names a vendor's run-time compiler, and the names of that library. */
export const compilerLibrary = {
  hip: { variable: 'GPU_SDK_HIPRTC_LIBRARY', names: ['libhiprtc.so.7', 'libhiprtc.so.6'] },
  cuda: { variable: 'GPU_SDK_NVRTC_LIBRARY', names: ['libnvrtc.so.13', 'libnvrtc.so.12'] },
} as const;

/** The libraries of these names that the system's loader knows, in the order of the names. */
export function fromLoaderCache(names: readonly string[]): string[] {
  const { stdout } = spawnSync('/sbin/ldconfig', ['-p'], { encoding: 'utf8', timeout: 5000 });
  const paths = (stdout ?? '').match(/(?<= => ).*$/gm) ?? [];
  return names.flatMap((name) => paths.filter((path) => path.endsWith(`/${name}`)));
}

/**
 * Finds a run-time compiler without loading it, since it is large and may crash.
 *
 * @param runtime - The runtime in use, whose own compiler is preferred.
 */
export function findCompiler(api: Api, runtime = process.env[runtimeVariable[api]]): string | undefined {
  const { variable, names } = compilerLibrary[api];
  const directories = [
    ...(runtime ? [dirname(runtime)] : []),
    ...(process.env.LD_LIBRARY_PATH ?? '').split(delimiter).filter(Boolean),
    ...toolkitFolders(api),
  ];
  return process.env[variable] || (within(directories, names)[0] ?? fromLoaderCache(names)[0]);
}
