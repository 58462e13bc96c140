/** GPUs in restricted modes, on mock drivers. The numbers are those of cuda.h and of HIP's headers. */
import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { gpu, startNode } from '../../../tools/testing/cli.js';
import { buildMockDriver } from './mock-driver.js';

const folder = mkdtempSync(join(tmpdir(), 'gpu-modes-'));
afterAll(() => rmSync(folder, { recursive: true }));
const samples = fileURLToPath(new URL('../../check/test/sample-checks.js', import.meta.url));
const log = { MOCK_DRIVER_LOG: join(folder, 'calls') };
const cuda = { ...log, GPU_SDK_BACKEND: 'cuda', GPU_SDK_CUDA_LIBRARY: buildMockDriver('cuda', folder) };
const hip = { ...log, GPU_SDK_BACKEND: 'hip', GPU_SDK_HIP_LIBRARY: buildMockDriver('hip', folder) };

const exclusive = { MOCK_ATTRIBUTE_20: '3', MOCK_EXCLUSIVE: join(folder, 'lock') };
const prohibited = { MOCK_ATTRIBUTE_20: '2', MOCK_STATUS_contextRetain: '46' };
const mps = { MOCK_ATTRIBUTE_133: '1' };
const mig = { MOCK_deviceName: 'NVIDIA H100 80GB HBM3 MIG 1g.10gb' };

async function check(only, env) {
  const { status, stdout } = await gpu(['check', '--load', samples, '--only', only, '--format', 'json'], {
    env,
  });
  const report = JSON.parse(stdout);
  return { status, ...report, statuses: report.results.map((result) => result.status) };
}

async function describeDevice(env) {
  return JSON.parse((await gpu(['devices', '--format', 'json'], { env })).stdout).devices[0];
}

describe('gpu devices', () => {
  it.each([
    ['exclusive-process mode', { ...cuda, ...exclusive }],
    ['prohibited mode', { ...cuda, ...prohibited }],
    ['MPS', { ...cuda, ...mps }],
    ['display watchdog', { ...cuda, MOCK_ATTRIBUTE_17: '1' }],
    ['MIG 1g.10gb, MPS', { ...cuda, ...mig, ...mps }],
    ['CU mask', { ...hip, HSA_CU_MASK: '0:0-3' }],
  ])('names %s', async (name, env) => {
    expect((await gpu(['devices'], { env })).stdout).toContain(name);
  });

  it.each([
    ['cuda', { ...cuda, MOCK_ATTRIBUTE_133: '?' }],
    ['hip', { ...hip, MOCK_ATTRIBUTE_10018: '?' }],
  ])(
    "takes a %s runtime that lacks the newer attributes, and gives it none of the emulator's facts",
    async (_, env) => {
      const info = await describeDevice(env);
      expect(info.modes).toEqual({});
      for (const fact of [
        'dieCount',
        'singleProcess',
        'privateToProcess',
        'managedCannotHang',
        'virtualClock',
      ]) {
        expect(info).not.toHaveProperty(fact);
      }
    },
  );

  it('knows that MPS lets several processes onto an exclusive GPU', async () => {
    expect((await describeDevice({ ...cuda, ...exclusive })).singleProcess).toBe(true);
    expect((await describeDevice({ ...cuda, ...exclusive, ...mps })).singleProcess).toBeUndefined();
  });
});

describe('in exclusive-process mode', () => {
  it('lets each new process of a run have the GPU', async () => {
    const { results } = await check('sample.fails,sample.crashes,units.other,sample.pid', {
      ...cuda,
      ...exclusive,
    });
    expect(Object.fromEntries(results.map(({ id, status }) => [id, status]))).toEqual({
      'sample.pid': 'pass',
      'sample.fails': 'fail',
      'sample.crashes': 'error',
      'units.other': 'fail',
    });
  });

  it('is inconclusive while another process has the GPU', async () => {
    const env = { ...cuda, ...exclusive };
    const code = `require('@gpu/hip-native').openDevice().then((device) => {
      console.log('open');
      setInterval(() => device, 1000);
    })`;
    const other = startNode(['-e', code], { cwd: fileURLToPath(new URL('..', import.meta.url)), env });
    onTestFinished(async () => {
      other.child.kill();
      await other.finished;
    });
    await new Promise((resolve) => other.child.stdout.once('data', resolve));

    const { status, results, devices } = await check('occupancy.blocks,sample.pid', env);
    const busy = {
      status: 'inconclusive',
      summary: expect.stringMatching(/is busy: .*exclusive-process mode/),
    };
    expect(results).toMatchObject([busy, busy]);
    expect(devices[0].modeNames).toEqual(['exclusive-process mode']);
    expect(status).toBe(4);
    expect(await gpu(['coop'], { env })).toMatchObject({
      status: 4,
      stderr: expect.stringContaining('is busy'),
    });
  });
});

it('does not call a GPU broken that is in prohibited mode, or that MPS refuses', async () => {
  expect(await check('sample.pid', { ...cuda, ...prohibited })).toMatchObject({
    status: 4,
    results: [{ status: 'inconclusive', summary: expect.stringContaining('prohibited mode') }],
  });
  expect(await check('sample.pid', { ...cuda, ...mps, MOCK_STATUS_contextRetain: '808' })).toMatchObject({
    status: 4,
    results: [{ seen: expect.stringContaining('MAX_CLIENTS'), advice: expect.stringContaining('(MPS)') }],
  });
  expect(await gpu(['check'], { env: { ...cuda, MOCK_STATUS_init: '805' } })).toMatchObject({
    status: 4,
    stderr: expect.stringContaining('(MPS)'),
  });
});

describe('a failure that rests on having every unit', () => {
  it.each([
    ['fails in the default mode', cuda, 'fail'],
    ['is inconclusive under MPS', { ...cuda, ...mps }, 'inconclusive'],
    ['is inconclusive under a CU mask', { ...hip, HSA_CU_MASK: '0:0-3' }, 'inconclusive'],
  ])('%s, and wrong data still fails', async (_, env, status) => {
    expect((await check('units', env)).statuses).toEqual([status, status, 'fail', 'fail']);
  });

  it('warns on a MIG slice, and the run says what it left out', async () => {
    const { statuses, results, devices } = await check('units', { ...cuda, ...mig });
    expect(statuses).toEqual(['warn', 'warn', 'warn', 'fail', 'fail']);
    expect(results[0]).toMatchObject({
      id: 'node.mig',
      device: null,
      summary: expect.stringContaining("not the GPU's other slices"),
    });
    expect(results[1].advice).toMatch(/MIG 1g\.10gb.*gpu check --output/);
    expect(devices[0]).toMatchObject({ modeNames: ['MIG 1g.10gb'], uuid: expect.stringMatching(/^MIG-/) });
  });
});

it("records the runtime's own answers and settings in the report", async () => {
  const env = { ...hip, MOCK_ATTRIBUTE_10018: '8', MOCK_ATTRIBUTE_10002: '65536', HSA_COOP_CU_COUNT: '1' };
  expect((await check('sample.pid', env)).devices[0]).toMatchObject({
    modeNames: [],
    target: 'emu1:xnack-',
    dieCount: 8,
    limits: { threadsPerBlock: 1024 },
    capabilities: { cooperativeLaunch: true },
    runtimeAnswers: { hipDeviceAttributeMaxSharedMemoryPerMultiprocessor: 65536 },
    runtimeSettings: { HSA_COOP_CU_COUNT: '1' },
  });
});

describe("the toolkit's stub library", () => {
  const stub = { ...cuda, MOCK_STATUS_cuInit: '34', GPU_SDK_BACKEND: '', GPU_SDK_HIP_LIBRARY: '' };

  it('is named, and is not taken for a broken driver', async () => {
    const { status, stderr } = await gpu(['check'], { env: stub });
    expect(stderr).toMatch(/libmock-cuda\.so is the CUDA toolkit's stub library/);
    expect(stderr).not.toContain('broken driver');
    expect(status).toBe(3);
  });

  it('does not hide an AMD GPU', async () => {
    mkdirSync(join(folder, 'lib'));
    copyFileSync(hip.GPU_SDK_HIP_LIBRARY, join(folder, 'lib/libamdhip64.so.7'));
    expect((await describeDevice({ ...stub, LD_LIBRARY_PATH: join(folder, 'lib') })).backend).toBe('hip');
  });
});
