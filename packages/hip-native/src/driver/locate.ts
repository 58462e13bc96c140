import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { commandOutput } from '@gpu/core/command';
import type { Api } from './library.js';
import { entriesOf, pathList, pythonPackageFolders } from './python-packages.js';

function folders(roots: readonly (string | undefined)[]): string[] {
  return roots.flatMap((root) => (root ? [join(root, 'lib64'), join(root, 'lib')] : []));
}

/** Where CUDA is installed when no variable says so. The plain `cuda` sorts first, and is a link to the default version. */
function usualCudaRoots(): string[] {
  return [...entriesOf('/usr/local', /^cuda/).sort(), '/opt/cuda'];
}

function toolkitFolders(api: Api): string[] {
  const { env } = process;
  if (api === 'cuda') return folders([env.CUDA_HOME, env.CUDA_PATH, env.CONDA_PREFIX, ...usualCudaRoots()]);
  return folders([env.ROCM_PATH, env.HIP_PATH, env.CONDA_PREFIX, '/opt/rocm']);
}

function nvidiaWheels(site: string, wheel: string): string[] {
  return entriesOf(join(site, 'nvidia'), new RegExp(`^(cu\\d+|${wheel})$`));
}

/** Where wheels keep a vendor's libraries: TheRock's and PyTorch's for AMD, and NVIDIA's own. */
function wheelFolders(api: Api): string[] {
  const wheels = (site: string): string[] =>
    api === 'cuda'
      ? nvidiaWheels(site, 'cuda_nvrtc')
      : [...entriesOf(site, /^_rocm_sdk_core/), join(site, 'torch')];
  return folders(pythonPackageFolders(process.env, []).flatMap(wheels));
}

/** A PyTorch wheel keeps AMD's libraries under names that have no version. */
function wheelNames(api: Api, names: readonly string[]): readonly string[] {
  return api === 'hip' ? [...names, names[0]!.replace(/\.\d+$/, '')] : names;
}

function existingIn(directories: readonly string[], names: readonly string[]): string[] {
  return directories.flatMap((directory) => names.map((name) => join(directory, name))).filter(existsSync);
}

/** The variable that names a vendor's runtime. */
export const RUNTIME_VARIABLE = { hip: 'GPU_SDK_HIP_LIBRARY', cuda: 'GPU_SDK_CUDA_LIBRARY' } as const;

/** What to try opening for a vendor's runtime, in order. A path that the user set is the only one tried. */
export function* runtimeCandidates(api: Api): Generator<string> {
  const chosen = process.env[RUNTIME_VARIABLE[api]];
  if (chosen) yield chosen;
  // A toolkit's libcuda is a stub; the real one comes with the driver, on the loader's own path.
  else if (api === 'cuda') yield 'libcuda.so.1';
  else {
    const names = ['libamdhip64.so.7', 'libamdhip64.so.6'];
    yield* [...names, ...existingIn(toolkitFolders(api), names)];
    yield* existingIn(wheelFolders(api), wheelNames(api, names));
  }
}

/** The variable that names a vendor's run-time compiler, and the names of that library. */
export const COMPILER_LIBRARY = {
  hip: { variable: 'GPU_SDK_HIPRTC_LIBRARY', names: ['libhiprtc.so.7', 'libhiprtc.so.6'] },
  cuda: { variable: 'GPU_SDK_NVRTC_LIBRARY', names: ['libnvrtc.so.13', 'libnvrtc.so.12'] },
} as const;

/** The libraries of these names that the system's loader knows, in the order of the names. */
export function fromLoaderCache(names: readonly string[]): string[] {
  const paths = commandOutput('/sbin/ldconfig', ['-p'], 5000).match(/(?<= => ).*$/gm) ?? [];
  return names.flatMap((name) => paths.filter((path) => path.endsWith(`/${name}`)));
}

/**
 * Finds a run-time compiler that is named or installed, without loading it, since it is large and may crash.
 *
 * @param runtime - The runtime in use, whose own compiler is preferred.
 */
export function findInstalledCompiler(
  api: Api,
  runtime = process.env[RUNTIME_VARIABLE[api]],
): string | undefined {
  const { variable, names } = COMPILER_LIBRARY[api];
  const directories = [...pathList(process.env.LD_LIBRARY_PATH), ...toolkitFolders(api)];
  return (
    process.env[variable] ||
    (existingIn(runtime ? [dirname(runtime)] : [], wheelNames(api, names))[0] ??
      existingIn(directories, names)[0] ??
      fromLoaderCache(names)[0])
  );
}

/** The same, or else a compiler from a wheel in the active Python environment. */
export function findCompiler(api: Api, runtime?: string): string | undefined {
  return (
    findInstalledCompiler(api, runtime) ??
    existingIn(wheelFolders(api), wheelNames(api, COMPILER_LIBRARY[api].names))[0]
  );
}

/** One of the libraries that come with CUDA. */
export interface CudaLibrary {
  /** Its file names, the preferred one first. */
  readonly names: readonly string[];
  /** The name of NVIDIA's wheel for it, such as `cuda_cupti`. */
  readonly wheel: string;
  /** Where a toolkit keeps it, if that is not with the other libraries. */
  readonly subfolder: string;
}

/**
 * The copies of a CUDA library that another program may use, in order: those of its own Python environment, and
 * then those of toolkits.
 *
 * @param system - Toolkits that no variable names. The default is the usual places, and what the loader knows.
 */
export function findCudaLibraries(
  { names, wheel, subfolder }: CudaLibrary,
  program: string,
  env: NodeJS.ProcessEnv,
  system: readonly string[] = [...usualCudaRoots(), ...fromLoaderCache(names).map(dirname)],
): string[] {
  const bins = [...(program.includes('/') ? [dirname(program)] : []), ...pathList(env.PATH)];
  const [own, ...others] = bins.map((bin) => resolve(bin, '..'));
  const prefixes = [own, env.VIRTUAL_ENV, env.CONDA_PREFIX, join(homedir(), '.local'), ...others].flatMap(
    (path) => path || [],
  );
  const toolkits = [env.CUDA_HOME, env.CUDA_PATH, ...prefixes, ...system].flatMap((path) => path || []);
  const directories = [
    ...folders(pythonPackageFolders(env, prefixes).flatMap((site) => nvidiaWheels(site, wheel))),
    ...pathList(env.LD_LIBRARY_PATH),
    ...toolkits.flatMap((root) => [join(root, subfolder), ...folders([root]), root]),
  ];
  return [...new Set(existingIn(directories, names).map((path) => resolve(path)))];
}
