import { existsSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { GpuError, messageOf, WorkerError } from '@gpu/core';
import type { Api } from '../driver/library.js';
import { COMPILER_LIBRARY, findCompiler } from '../driver/locate.js';
import type { Compiler } from './compiler.js';
import { withCompilerProcess, type CompilerProcess } from './rtc-processes.js';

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

interface Job {
  readonly api: Api;
  readonly library: string;
  /** What the compiler was doing, and what to try, if it crashes. */
  readonly task: string;
  readonly remedy?: string;
  readonly flags?: readonly string[];
  readonly signal?: AbortSignal;
}

/** Gives `use` a process for the compiler, and tells its failures in the compiler's terms. */
function inWorker<T>(
  { api, library, task, remedy, flags = [], signal }: Job,
  use: (worker: CompilerProcess) => Promise<T>,
): Promise<T> {
  // Both compilers open companions by name, and a conda build needs the C++ library that came with it.
  const LD_LIBRARY_PATH = [dirname(library), process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter);
  // LLVM keeps its own options in global variables, where the next source might meet them.
  const settings = flags.some((flag) => flag.includes('-mllvm')) ? [library, ...flags] : [library];
  const run = async (worker: CompilerProcess): Promise<T> => {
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
  };
  return withCompilerProcess({ ...process.env, LD_LIBRARY_PATH }, settings, run, signal);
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
    compile(source, { name, includeDirs, flags, templates, signal }) {
      const standard = flags.some((flag) => /^--?std\b/.test(flag)) ? [] : ['-std=c++17'];
      const all = [...includeDirs.map((folder) => `-I${folder}`), ...ownFlags, ...standard, ...flags];
      const wantsPtx = target.startsWith('compute_');
      const remedy = `A compiler may do this when it does not know the target: use one that supports ${target}.`;
      return inWorker(
        { api, library, task: `compiling ${name} for ${target}`, remedy, flags, signal },
        (worker) =>
          worker.call('compile', [api, library, { source, name, flags: all, templates, wantsPtx }], {
            signal,
          }),
      );
    },
  };
}
