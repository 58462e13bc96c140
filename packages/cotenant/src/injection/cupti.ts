import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { GpuError, fromLoaderCache, pythonPackageFolders } from '@gpu/hip-native';

const VARIABLE = 'GPU_SDK_CUPTI_LIBRARY';
const NAMES = ['libcupti.so.13', 'libcupti.so.12'];

function entries(folder: string, pattern: RegExp): string[] {
  try {
    return readdirSync(folder).flatMap((name) => (pattern.test(name) ? join(folder, name) : []));
  } catch {
    return [];
  }
}

const listed = (paths = ''): string[] => paths.split(delimiter).filter(Boolean);

/** Where pip puts NVIDIA's wheels, under a prefix such as a virtual environment. */
function wheelFolders(prefixes: readonly string[], env: NodeJS.ProcessEnv): string[] {
  // Python looks in PYTHONPATH first, so a wheel there is the one that the program has.
  return [...listed(env.PYTHONPATH), ...pythonPackageFolders({ prefixes, env })]
    .flatMap((site) => entries(join(site, 'nvidia'), /^(cuda_cupti|cu\d+)$/))
    .map((wheel) => join(wheel, 'lib'));
}

/**
 * The CUPTI libraries to try, in order: the program's own Python environment first, and then toolkits.
 *
 * @param system - Toolkits that no variable names.
 */
export function findCupti(
  program: string,
  env: NodeJS.ProcessEnv,
  system = (): string[] => [
    ...entries('/usr/local', /^cuda/),
    '/opt/cuda',
    ...fromLoaderCache(NAMES).map(dirname),
  ],
): string[] {
  const chosen = env[VARIABLE];
  if (chosen) {
    if (existsSync(chosen)) return [resolve(chosen)];
    throw new GpuError(
      'not-found',
      `CUPTI was not found: ${VARIABLE} names ${chosen}, which does not exist.`,
    );
  }
  const bins = [...(program.includes('/') ? [dirname(program)] : []), ...listed(env.PATH)];
  const [own, ...others] = bins.map((bin) => resolve(bin, '..'));
  const prefixes = [own, env.VIRTUAL_ENV, env.CONDA_PREFIX, join(homedir(), '.local'), ...others].flatMap(
    (path) => path || [],
  );
  const toolkits = [env.CUDA_HOME, env.CUDA_PATH, ...prefixes, ...system()].flatMap((path) => path || []);
  const folders = [
    ...wheelFolders(prefixes, env),
    ...listed(env.LD_LIBRARY_PATH),
    ...toolkits.flatMap((root) => ['extras/CUPTI/lib64', 'lib64', 'lib', '.'].map((lib) => join(root, lib))),
  ];
  const found = folders.flatMap((folder) => NAMES.map((name) => resolve(folder, name))).filter(existsSync);
  if (found.length > 0) return [...new Set(found)];
  throw new GpuError('not-found', 'CUPTI was not found, and on NVIDIA units can be held only through it.', {
    remedy:
      "Install the CUDA toolkit or NVIDIA's CUPTI wheel, which PyTorch brings, " +
      `or set ${VARIABLE} to libcupti.so.12 or .13.`,
  });
}
