import { existsSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { GpuError, messageOf, WorkerError } from '@gpu/core';
import { WorkerProcess } from '@gpu/core/worker';
import type { Api } from '../driver/library.js';
import { COMPILER_LIBRARY, findCompiler } from '../driver/locate.js';
import type { Compiler } from './compiler.js';
import type * as service from './rtc-service.js';

const TITLES = { hip: 'hiprtc', cuda: 'NVRTC' } as const;

/** These change the code that hiprtc makes. */
const HIPRTC_VARIABLES = [
  'GPU_ENABLE_WGP_MODE',
  'HIPRTC_COMPILE_OPTIONS_APPEND',
  'HIPRTC_LINK_OPTIONS_APPEND',
];

function missing(api: Api, cause: string): GpuError {
  const { variable, names } = COMPILER_LIBRARY[api];
  return new GpuError('no-compiler', `${TITLES[api]} is needed to compile this source, and ${cause}.`, {
    remedy: `Install ${api === 'hip' ? 'ROCm' : 'the CUDA toolkit'}, or set ${variable} to ${names.join(' or ')}.`,
  });
}

/** NVRTC has no headers built in; a toolkit or a Python environment keeps them near the library. */
function cudaHeaders(library: string): string[] {
  const root = dirname(dirname(library));
  const folders = ['include', 'include/cccl', '../cuda_runtime/include', '../cuda_cccl/include'];
  return folders.map((folder) => join(root, folder)).filter(existsSync);
}

/** Gives `use` a process for the compiler, and tells its failures in the compiler's terms. */
async function inWorker<T>(
  { api, library, task, remedy }: { api: Api; library: string; task: string; remedy?: string },
  use: (worker: WorkerProcess<typeof service>) => Promise<T>,
): Promise<T> {
  // Both compilers open companions by name, and a conda build needs the C++ library that came with it.
  const LD_LIBRARY_PATH = [dirname(library), process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter);
  await using worker = new WorkerProcess<typeof service>(new URL('./rtc-worker.js', import.meta.url), {
    env: { ...process.env, LD_LIBRARY_PATH },
    serialization: 'advanced',
  });
  try {
    return await use(worker);
  } catch (cause) {
    if (cause instanceof GpuError) throw cause;
    if (!(cause instanceof WorkerError)) throw missing(api, `it did not load: ${messageOf(cause)}`);
    const { ending, output: log } = cause.crash ?? { ending: cause.code };
    throw worker.pid === undefined
      ? new GpuError('no-compiler', `No process could be started for ${TITLES[api]}: ${ending}`, { cause })
      : new GpuError('compiler-crashed', `${TITLES[api]} crashed (${ending}) ${task}.`, { log, remedy });
  }
}

function realLibrary(api: Api, found: string | undefined): string {
  if (found === undefined) throw missing(api, 'it was not found');
  if (!existsSync(found)) throw missing(api, `${found} does not exist`);
  return realpathSync(found);
}

/** The oldest architecture that an NVRTC compiles for, such as 75. */
export function oldestArchOf(nvrtc: string): Promise<number> {
  const library = realLibrary('cuda', nvrtc);
  return inWorker({ api: 'cuda', library, task: 'listing its targets' }, (worker) =>
    worker.call('oldestArch', [library], { timeoutMs: 60_000 }),
  );
}

/** hiprtc or NVRTC, run in a process of its own: hiprtc crashes on a target that it does not know. */
export function vendorCompiler(api: Api, target: string, runtime: string | undefined): Compiler {
  const library = realLibrary(api, findCompiler(api, runtime));
  const { size, mtimeMs } = statSync(library);
  const ownFlags =
    api === 'hip'
      ? [`--offload-arch=${target}`, '-O3']
      : [`--gpu-architecture=${target}`, ...cudaHeaders(library).map((folder) => `-I${folder}`)];
  return {
    identity: JSON.stringify([library, size, mtimeMs, HIPRTC_VARIABLES.map((name) => process.env[name])]),
    compile(source, { name, includeDirs, flags, signal }) {
      const standard = flags.some((flag) => /^--?std\b/.test(flag)) ? [] : ['-std=c++17'];
      const all = [...includeDirs.map((folder) => `-I${folder}`), ...ownFlags, ...standard, ...flags];
      const wantsPtx = target.startsWith('compute_');
      const remedy = `A compiler may do this when it does not know the target: use one that supports ${target}.`;
      return inWorker({ api, library, task: `compiling ${name} for ${target}`, remedy }, (worker) =>
        worker.call('compile', [api, library, { source, name, flags: all, wantsPtx }], { signal }),
      );
    },
  };
}
