/** A user's project with every package linked into it, and the `gpu` command. It uses no other test code. */
import { spawn } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const here = fileURLToPath(new URL('.', import.meta.url));

/** The built checkout that is tested. */
export const checkout = resolve(process.env.GPU_SDK_TEST_CHECKOUT ?? join(here, '../../..'));

const PACKAGES = [
  'check',
  'cli',
  'coop-streams',
  'cotenant',
  'emulator',
  'fleet',
  'hip-native',
  'hmm-oversub',
  'occupancy',
  'report',
];

export const recorded = (name: string) =>
  JSON.parse(readFileSync(join(here, 'recorded', `${name}.json`), 'utf8'));

/** The project's folder starts with a copy of `stored/` and `programs/`. The caller removes it. */
export function createProject() {
  const folder = mkdtempSync(join(tmpdir(), 'gpu-released-'));
  for (const source of ['stored', 'programs']) cpSync(join(here, source), folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  mkdirSync(join(folder, 'node_modules/@gpu'), { recursive: true });
  for (const name of PACKAGES)
    symlinkSync(join(checkout, 'packages', name), join(folder, 'node_modules/@gpu', name));
  const require = createRequire(join(folder, 'index.js'));
  const bin = join(checkout, 'packages/cli', require('@gpu/cli/package.json').bin.gpu);

  function start(args: string[], env: NodeJS.ProcessEnv = {}, input = '') {
    const child = spawn(process.execPath, args, {
      cwd: folder,
      env: { ...process.env, GPU_SDK_BACKEND: 'emulator', ...env },
      timeout: 300_000,
      killSignal: 'SIGKILL',
    });
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    child.stdin.on('error', () => {}).end(input);
    const finished = new Promise<{ status: number | null } & typeof output>((done, reject) => {
      child.on('error', reject).on('close', (status) => done({ status, ...output }));
    });
    return { child, finished };
  }

  /** A command line is split at spaces. */
  const startGpu = (line: string | string[], env?: NodeJS.ProcessEnv, input?: string) =>
    start([bin, ...(typeof line === 'string' ? line.split(' ').filter(Boolean) : line)], env, input);

  return {
    folder,
    require,
    startGpu,
    gpu: (...args: Parameters<typeof startGpu>) => startGpu(...args).finished,
    node: (...args: Parameters<typeof start>) => start(...args).finished,
    path: (name: string) => join(folder, name),
    exists: (name: string) => existsSync(join(folder, name)),
    text: (name: string) => readFileSync(join(folder, name), 'utf8'),
    json: (name: string) => JSON.parse(readFileSync(join(folder, name), 'utf8')),
    write: (name: string, data: string | Uint8Array) => writeFileSync(join(folder, name), data),
    /** Runs one of `programs/`, and returns the JSON that it prints. */
    async program(...args: string[]) {
      const { status, stdout, stderr } = await start(args).finished;
      if (status !== 0) throw new Error(`${args.join(' ')} ended with ${status}: ${stderr}`);
      return JSON.parse(stdout);
    },
  };
}
