/** `npm run bench [-- NAME...]`: every speed claim that this machine can measure, each beside its peer or ceiling. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

interface Need {
  readonly what: string;
  isMet(): boolean;
}

interface Benchmark {
  readonly script: string;
  readonly needs?: readonly Need[];
  readonly args?: readonly string[];
}

const root = fileURLToPath(new URL('..', import.meta.url));
const cublasLt =
  process.env.CUBLASLT ?? join(process.env.CUDA_HOME ?? '/usr/local/cuda', 'lib64/libcublasLt.so.13');

function succeeds(command: string, ...args: string[]): boolean {
  return spawnSync(command, args, { stdio: 'ignore', timeout: 120_000 }).status === 0;
}

function backendsInUse(): string[] {
  const args = ['packages/cli/bin/gpu.js', 'devices', '--format', 'json'];
  const { status, stdout } = spawnSync(process.execPath, args, {
    cwd: root,
    encoding: 'utf8',
    timeout: 120_000,
  });
  return status === 0
    ? (JSON.parse(stdout) as { devices: { backend: string }[] }).devices.map(({ backend }) => backend)
    : [];
}

const backends = backendsInUse();
// No speed is ever taken from the emulator.
const gpu: Need = { what: 'a GPU', isMet: () => backends.some((backend) => backend !== 'emulator') };
const nvidia: Need = { what: 'an NVIDIA GPU', isMet: () => backends.includes('cuda') };
const program = (name: string): Need => ({ what: name, isMet: () => succeeds(name, '--version') });
const python = (module: string): Need => ({
  what: `Python with ${module}`,
  isMet: () => succeeds('python3', '-c', `import importlib.util as u; assert u.find_spec('${module}')`),
});

const benchmarks: Record<string, Benchmark> = {
  'start-up': { script: 'cli/bench/start-up.ts' },
  model: { script: 'occupancy/bench/model.ts' },
  rules: { script: 'occupancy/bench/rules.ts' },
  scan: {
    script: 'occupancy/bench/scan.ts',
    args: [cublasLt],
    needs: [
      program(process.env.CUOBJDUMP ?? 'cuobjdump'),
      { what: `${cublasLt} (or set CUBLASLT)`, isMet: () => existsSync(cublasLt) },
    ],
  },
  merge: { script: 'fleet/bench/merge.ts' },
  'read-trace': { script: 'profile/bench/read-trace.ts', needs: [program('python3')] },
  page: { script: 'coop-streams/bench/page.ts', needs: [program('chromium')] },
  check: { script: 'cli/bench/check.ts' },
  health: { script: 'health/bench/health.ts', needs: [nvidia] },
  launch: {
    script: 'hip-native/bench/launch.ts',
    needs: [nvidia, program('g++'), python('cupy'), python('cuda.core')],
  },
  everyday: { script: 'hip-native/bench/everyday.ts', needs: [nvidia, program('g++'), python('cupy')] },
  timing: {
    script: 'tune/bench/timing.ts',
    needs: [nvidia, program('ncu'), python('cupy'), python('triton')],
  },
  barrier: { script: 'coop-streams/bench/barrier.ts', needs: [nvidia, program('nvcc')] },
  verdicts: { script: 'coop-streams/bench/verdicts.ts', needs: [gpu] },
  hold: { script: 'cotenant/bench/hold.ts', needs: [nvidia, python('torch'), python('cupy')] },
  'one-run': { script: 'cotenant/bench/one-run.ts', needs: [nvidia, python('torch')] },
  programs: {
    script: 'cotenant/bench/programs.ts',
    needs: [nvidia, program('nvcc'), python('torch'), python('cupy')],
  },
  recording: {
    script: 'profile/bench/record-cost.ts',
    needs: [nvidia, program('nvcc'), python('transformers')],
  },
  recorded: {
    script: 'profile/bench/record-truth.ts',
    needs: [nvidia, program('nvcc'), program('ncu'), python('transformers'), python('jax'), python('cupy')],
  },
  staging: { script: 'hmm-oversub/bench/staging.ts', needs: [gpu] },
};

function run(name: string, { script, needs = [], args = [] }: Benchmark): string {
  const lacking = needs.find((need) => !need.isMet());
  if (lacking) return `not run: it needs ${lacking.what}`;
  console.log(`\n== ${name}`);
  const command = [...process.execArgv, join('packages', script), ...args];
  const { status } = spawnSync(process.execPath, command, { cwd: root, stdio: 'inherit', timeout: 900_000 });
  if (status === 0) return 'met';
  process.exitCode = 1;
  return 'MISSED or failed';
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);
const unknown = names.find((name) => !Object.hasOwn(benchmarks, name));
if (unknown !== undefined) {
  console.error(`NAME must be one of ${Object.keys(benchmarks).join(', ')}; got ${unknown}`);
  process.exit(2);
}
const outcomes = names.map((name) => `${name.padEnd(12)}${run(name, benchmarks[name]!)}`);
console.log(`\n${outcomes.join('\n')}`);
