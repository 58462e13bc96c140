import { fork } from 'node:child_process';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Api } from '../driver/library.js';
import { compilerLibrary, findCompiler } from '../driver/locate.js';
import { GpuError } from '../errors.js';
import type { Compiler, Compiled } from './compiler.js';

/** What rtc-worker.ts is sent. */
export interface RtcRequest {
  readonly api: Api;
  readonly library: string;
  readonly source: string;
  readonly name: string;
  readonly flags: readonly string[];
  readonly wantsPtx: boolean;
}

/** What it answers: a result, or why the compiler could not be used. */
export type RtcReply = Compiled | { readonly unusable: string };

const titles = { hip: 'hiprtc', cuda: 'NVRTC' } as const;

/** These change the code that hiprtc makes. */
const hiprtcVariables = [
  'GPU_ENABLE_WGP_MODE',
  'HIPRTC_COMPILE_OPTIONS_APPEND',
  'HIPRTC_LINK_OPTIONS_APPEND',
];

function missing(api: Api, cause: string): GpuError {
  const { variable, names } = compilerLibrary[api];
  return new GpuError('no-compiler', `${titles[api]} is needed to compile this source, and ${cause}.`, {
    remedy: `Install ${api === 'hip' ? 'ROCm' : 'the CUDA toolkit'}, or set ${variable} to ${names.join(' or ')}.`,
  });
}

/** NVRTC has no headers built in; a toolkit or a Python environment keeps them near the library. */
function cudaHeaders(library: string): string[] {
  const root = dirname(dirname(library));
  const folders = ['include', 'include/cccl', '../cuda_runtime/include', '../cuda_cccl/include'];
  return folders.map((folder) => join(root, folder)).filter(existsSync);
}

function runWorker(request: RtcRequest, target: string, signal: AbortSignal): Promise<Compiled> {
  // Both compilers open companions by name, and a conda build needs the C++ library that came with it.
  const LD_LIBRARY_PATH = [dirname(request.library), process.env.LD_LIBRARY_PATH]
    .filter(Boolean)
    .join(delimiter);
  const worker = fork(fileURLToPath(new URL('./rtc-worker.js', import.meta.url)), {
    env: { ...process.env, LD_LIBRARY_PATH },
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    killSignal: 'SIGKILL',
    signal,
  });
  return new Promise((resolve, reject) => {
    let log = '';
    worker.stderr?.on('data', (chunk: Buffer) => (log = (log + chunk.toString()).slice(-4000)));
    worker.on('error', (cause) => {
      const reason = `No process could be started for ${titles[request.api]}: ${cause.message}`;
      reject(new GpuError('no-compiler', reason, { cause }));
    });
    worker.on('message', (reply: RtcReply) => {
      if ('unusable' in reply) reject(missing(request.api, `it did not load: ${reply.unusable}`));
      else resolve(reply);
    });
    worker.on('close', (status, cause) => {
      const reason = `${titles[request.api]} crashed (${cause ?? `status ${status}`}) compiling ${request.name} for ${target}.`;
      const remedy = `A compiler may do this when it does not know the target: use one that supports ${target}.`;
      reject(new GpuError('compiler-crashed', reason, { log, remedy }));
    });
    // With no file descriptors left there is no channel, and `error` follows.
    if (worker.connected) worker.send(request, () => {});
  });
}

/** hiprtc or NVRTC, run in a process of its own: hiprtc crashes on a target that it does not know. */
export function vendorCompiler(api: Api, target: string, runtime: string | undefined): Compiler {
  const found = findCompiler(api, runtime);
  if (found === undefined) throw missing(api, 'it was not found');
  if (!existsSync(found)) throw missing(api, `${found} does not exist`);
  const library = realpathSync(found);
  const { size, mtimeMs } = statSync(library);
  const ownFlags =
    api === 'hip'
      ? [`--offload-arch=${target}`, '-O3']
      : [`--gpu-architecture=${target}`, ...cudaHeaders(library).map((folder) => `-I${folder}`)];
  return {
    identity: JSON.stringify([library, size, mtimeMs, hiprtcVariables.map((name) => process.env[name])]),
    compile(source, { name, includeDirs, flags, signal }) {
      const standard = flags.some((flag) => /^--?std\b/.test(flag)) ? [] : ['-std=c++17'];
      const all = [...includeDirs.map((folder) => `-I${folder}`), ...ownFlags, ...standard, ...flags];
      const wantsPtx = target.startsWith('compute_');
      return runWorker({ api, library, source, name, flags: all, wantsPtx }, target, signal);
    },
  };
}
