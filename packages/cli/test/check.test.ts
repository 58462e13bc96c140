import { spawnSync, type StdioOptions } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Report } from '@gpu/report';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { gpu, gpuBin, startNode } from '../../../tools/testing/cli.js';
import { program } from '../../../tools/testing/toolchains.js';

const samples = fileURLToPath(new URL('../../check/test/sample-checks.js', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'gpu-check-'));
afterAll(() => rmSync(folder, { recursive: true }));
const noGpu = {
  GPU_SDK_BACKEND: undefined,
  GPU_SDK_CUDA_LIBRARY: '/absent/cuda',
  GPU_SDK_HIP_LIBRARY: '/absent/hip',
};

async function check(args: string[], env = {}) {
  const { status, stdout } = await gpu(['check', '--format', 'json', ...args], { env });
  return { status, ...(JSON.parse(stdout) as Report) };
}

it('passes the quick checks on the emulator, and says that it is one', async () => {
  const { status, devices, results } = await check(['--backend', 'emulator']);
  expect(results.map(({ id, status }) => `${status} ${id}`)).toEqual(
    `health.driver health.units occupancy.blocks occupancy.clusters occupancy.cluster-errors cotenant.exclusive coop.too-large
     coop.streams.least coop.streams.half coop.streams.full coop.grid.getters coop.grid.sync
     oversub.preflight oversub.managed oversub.zero-copy oversub.staged`
      .split(/\s+/)
      .map((id) => `${id === 'health.driver' ? 'skip' : 'pass'} ${id}`),
  );
  expect(devices).toMatchObject([{ index: 0, backend: 'emulator', emulated: true }]);
  expect(status).toBe(0);
});

it.each([
  ['overreport-occupancy', 'occupancy.blocks'],
  ['overreport-clusters', 'occupancy.clusters'],
  ['accept-bad-cluster', 'occupancy.cluster-errors'],
  ['share-held-units', 'cotenant.exclusive'],
  ['accept-oversized-grid', 'coop.too-large'],
  ['serialize-streams', 'coop.streams.least'],
  ['wrong-rank', 'coop.grid.getters'],
  ['leaky-barrier', 'coop.grid.sync'],
  ['lost-write', 'oversub.managed'],
  ['lost-mapped-write', 'oversub.zero-copy'],
  ['lost-copy', 'oversub.staged'],
])('with the fault %s, fails %s and explains', async (fault, id) => {
  const { status, results } = await check(['--only', id], { GPU_SDK_EMULATOR_FAULT: fault });
  const said = expect.stringMatching(/\w/);
  expect(results).toMatchObject([{ id, status: 'fail', expected: said, seen: said, advice: said }]);
  expect(status).toBe(1);
});

it.each([
  ['hang', /timed out after 4 s/],
  ['crash', /crashed \(SIGSEGV\)/],
])('with the fault %s, reports an error and goes on', async (fault, summary) => {
  const args = ['--only', 'coop.grid.getters,oversub.preflight', '--timeout', '4'];
  const { status, results } = await check(args, { GPU_SDK_EMULATOR_FAULT: fault });
  expect(results).toMatchObject([
    { status: 'error', summary: expect.stringMatching(summary) },
    { status: 'pass' },
  ]);
  expect(status).toBe(1);
});

it('skips what the device cannot do, and exits 3 if that was everything', async () => {
  const { status, results } = await check(['--only', 'coop'], {
    GPU_SDK_EMULATOR_FAULT: 'no-cooperative-launch',
  });
  expect(results).toMatchObject(
    Array(6).fill({ status: 'skip', summary: expect.stringMatching(/cooperative/) }),
  );
  expect(status).toBe(3);
});

it('fails a node that has lost a device', async () => {
  const { status, results } = await check(['--only', 'oversub.preflight', '--expect-devices', '2']);
  expect(results).toMatchObject([{ id: 'node.devices', status: 'fail' }, { status: 'pass' }]);
  expect(status).toBe(1);
});

describe('with no GPU', () => {
  it.each(['check', 'devices'])('gpu %s exits 3 with the remedies', async (command) => {
    const { status, stdout, stderr } = await gpu([command], { env: noGpu });
    expect(stderr).toMatch(/\/dev\/kfd[^]*nvidia-smi[^]*--backend emulator/);
    expect([status, stdout]).toEqual([3, '']);
  });

  it.each([[['--cus', '1']], [['sweep', '--cus', '1', '--repeats', '1']]])(
    'gpu cotenant %j says when it fell back',
    async (args) => {
      const env = { ...noGpu, XDG_CACHE_HOME: folder };
      const { stderr } = await gpu(['--fallback', 'emulator', 'cotenant', ...args, '--', 'true'], { env });
      expect(stderr).toContain('this runs on the emulator');
    },
  );

  it('falls back only when asked, and says so', async () => {
    const { status, stdout, stderr } = await gpu(
      ['--fallback', 'emulator', 'check', '--only', 'oversub.pre'],
      { env: noGpu },
    );
    expect(stderr).toContain('this runs on the emulator');
    expect(stdout).toContain('emulated');
    expect(status).toBe(0);
  });
});

it.each([
  [['check', '--only', 'nothing'], {}, /only must be the start of a check's id/],
  [['check', '--device', 'first'], {}, /It must be an integer of at least 0/],
  [['check', '--timeout', '0'], {}, /It must be a number from/],
  [['check', '--format', 'yaml'], {}, /Allowed choices are text, json/],
  [['chek'], {}, /Did you mean check/],
  [['check'], { GPU_SDK_BACKEND: 'metal' }, /GPU_SDK_BACKEND must be one of/],
  [['check'], { GPU_SDK_EMULATOR_FAULT: 'typo' }, /GPU_SDK_EMULATOR_FAULT must be/],
])('exits 2 for %j with %j', async (args, env, message) => {
  const { status, stderr } = await gpu(args, { env });
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
});

it("takes the format from a file's ending, and prints the result if the file cannot be written", async () => {
  const file = join(folder, 'node.json');
  const args = ['check', '--only', 'oversub.preflight', '--output'];
  expect(await gpu([...args, file])).toMatchObject({ status: 0, stdout: '' });
  expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({ schemaVersion: 1 });

  const { status, stdout } = await gpu([...args, join(file, 'inside.json')]);
  expect(JSON.parse(stdout)).toMatchObject({ results: [{ status: 'pass' }] });
  expect(status).toBe(2);
});

it("runs a user's checks, and keeps their results after Ctrl-C", async () => {
  const { child, finished } = startNode([
    gpuBin,
    'check',
    '--load',
    samples,
    '--only',
    'sample.setting,stuck',
    '--format',
    'json',
  ]);
  child.stderr!.once('data', () => setTimeout(() => child.kill('SIGINT'), 500));
  const { status, stdout } = await finished;
  const { results, interrupted } = JSON.parse(stdout) as Report;
  expect(results.map(({ status }) => status).sort()).toEqual(['inconclusive', 'pass']);
  expect([status, interrupted]).toEqual([130, true]);
});

it.each([
  ['mine.mjs', (name) => `(await import('${name}'))`, 'import.meta.url', 'export const mine'],
  ['mine.cjs', (name) => `require('${name}')`, '__filename', 'exports.mine'],
])('gives its packages to %s, which is in no npm project', async (name, load, self, exported) => {
  const file = join(folder, name);
  const source = `
    const { defineCheck } = ${load('@gpu/check')};
    const { checks } = ${load('@gpu/occupancy/device')};
    const { GpuError } = ${load('@gpu/hip-native')};
    ${exported} = defineCheck({
      id: 'site.mine', title: 'mine', module: ${self},
      measure: ({ device }) => device.alloc(-1).catch((error) => error instanceof GpuError),
      judge: (known) => ({ status: 'pass', summary: checks[0].id + ' ' + known }),
    });`;
  writeFileSync(file, source);
  // The test runner's own NODE_PATH would supply them too.
  const env = { NODE_PATH: undefined };
  const { results } = await check(['--load', file, '--only', 'site'], env);
  expect(results).toMatchObject([{ status: 'pass', summary: 'occupancy.blocks true' }]);

  writeFileSync(file, `${load('@gpu/absent')}; ${source}`);
  const { status, stderr } = await gpu(['check', '--load', file], { env });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/could not be imported: .*@gpu\/absent/)]);
});

it('lists the checks in the format that was asked for', async () => {
  const { checks } = JSON.parse((await gpu(['check', '--list', '--format', 'json'])).stdout);
  expect(checks).toContainEqual({ id: 'coop.grid.sync', title: expect.any(String), level: 'quick' });
  expect((await gpu(['check', '--list', '--format', 'junit'])).status).toBe(2);
});

it('says so when stdout is full, and keeps the result when stderr is', () => {
  const full = openSync('/dev/full', 'w');
  onTestFinished(() => closeSync(full));
  const run = (stdio: StdioOptions, env = {}) =>
    spawnSync(process.execPath, [gpuBin, 'devices', '--fallback', 'emulator'], {
      stdio,
      env: { ...process.env, ...env },
      encoding: 'utf8',
      timeout: 50_000,
    });
  const said = expect.stringMatching(/cannot write standard output: no space left on device/);
  expect(run(['ignore', full, 'pipe'])).toMatchObject({ status: 2, stderr: said });
  expect(run(['ignore', 'pipe', full], noGpu)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('emulated'),
  });
});

it('lists devices', async () => {
  const env = { GPU_SDK_EMULATOR_DEVICES: '3', HIP_VISIBLE_DEVICES: '2,0' };
  const { devices } = JSON.parse((await gpu(['devices', '--format', 'json'], { env })).stdout);
  expect(devices).toMatchObject([{ index: 0, limits: { threadsPerBlock: 1024 } }, { index: 1 }]);
  expect((await gpu(['devices'])).stdout).toMatch(/0 .*\(emulated\)/);
});

it('renders a stored list of devices or of checks, also one of the first release', async () => {
  const stored = (name) =>
    fileURLToPath(new URL(`../../../tools/test/released/stored/${name}`, import.meta.url));
  const report = async (...args) => (await gpu(['report', ...args])).stdout;
  expect(await report(stored('h100-devices.json'))).toMatch(/0 +NVIDIA H100 80GB HBM3 .* not recorded\n$/);
  expect(await report(stored('h100-devices.json'), '--format', 'html')).toMatch(
    /limits\.sharedPerUnit[^]*233472/,
  );
  expect(await report(stored('check-list.json'), '--format', 'csv')).toContain('\ncoop.grid.sync,');

  for (const command of [['devices'], ['check', '--list']]) {
    const file = join(folder, 'list.json');
    await gpu([...command, '--output', file]);
    expect(await report(file)).toBe((await gpu(command)).stdout);
  }
});

it('gives examples in the help of every command', async () => {
  const { stdout } = await gpu(['--help']);
  const commands = [...stdout.matchAll(/^ {2}(\w+) \[options\]/gm)].map(([, name]) => name!);
  expect(commands).toContain('check');
  for (const command of commands) expect((await gpu([command, '--help'])).stdout).toContain(`gpu ${command}`);
});

const script = program('script');
it.skipIf(!script)('shows progress on a terminal, and nowhere else', async () => {
  const line = `"${process.execPath}" "${gpuBin}" check --only oversub.preflight`;
  const env = { ...process.env, TERM: 'xterm' };
  const { stdout } = spawnSync(script!, ['-qec', line, '/dev/null'], {
    encoding: 'utf8',
    env,
    timeout: 50_000,
  });
  expect(stdout).toContain('\r[1/1] device 0  oversub.preflight');
  expect((await gpu(['check', '--only', 'oversub.preflight'])).stderr).toBe('');
});

it('runs every check at the level burn, with the links and then the burn last', async () => {
  const args = ['--level', 'burn', '--duration', '0.2', '--only', 'health,coop.too-large'];
  const { status, level, results } = await check(args, { GPU_SDK_EMULATOR_DEVICES: '2' });
  const own = ['driver', 'units', 'bandwidth', 'memory', 'too-large'];
  expect(results.map(({ id }) => id.split('.')[1])).toEqual([
    ...own,
    ...own,
    'links',
    'links',
    'burn',
    'burn',
  ]);
  expect([status, level]).toEqual([0, 'burn']);
});
