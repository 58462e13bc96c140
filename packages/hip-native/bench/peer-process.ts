/** The programs that a benchmark compares. Each answers a line of input with a time in µs. */
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

/** One running program. */
export interface Peer {
  readonly pid: number | undefined;
  measure(line?: string): Promise<number>;
  end(): void;
}

/** A folder that is removed at exit. */
export const folder: string = mkdtempSync(join(tmpdir(), 'gpu-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

export const peerFile = (name: string): string => fileURLToPath(new URL(`peers/${name}`, import.meta.url));

/** Builds a C++ peer against the driver that this process has opened, and gives the program's path. */
export function buildPeer(name: string): string {
  const { sharedObjects } = process.report.getReport() as { sharedObjects: string[] };
  const driver = sharedObjects.find((path) => path.includes('/libcuda.so'))!;
  const home = process.env.CUDA_HOME ?? '/usr/local/cuda';
  const toolkit = [`-I${home}/include`, `-L${home}/lib64`, `-Wl,-rpath,${home}/lib64,--as-needed`, '-lnvrtc'];
  const program = join(folder, name);
  execFileSync('g++', ['-O3', peerFile(`${name}.cc`), driver, ...toolkit, '-o', program], {
    timeout: 60_000,
  });
  return program;
}

export function startPeer(command: string, args: string[]): Peer {
  const child = spawn(command, args, {
    // Each cache starts empty, and the user's own are left alone.
    env: {
      ...process.env,
      GPU_SDK_BACKEND: 'cuda',
      GPU_SDK_CACHE_DIR: join(folder, 'ours'),
      CUPY_CACHE_DIR: join(folder, 'cupy'),
      CUDA_CACHE_PATH: join(folder, 'driver'),
    },
    stdio: ['pipe', 'pipe', 'inherit'],
    timeout: 300_000,
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  child.stdin.on('error', () => {});
  return {
    pid: child.pid,
    async measure(line = '') {
      child.stdin.write(`${line}\n`);
      const { value, done } = await lines.next();
      if (done) throw new Error(`${command} ${args.join(' ')} ended early.`);
      return Number(value);
    },
    end: () => void child.stdin.end(),
  };
}
