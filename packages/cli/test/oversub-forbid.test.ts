import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { deflateSync } from 'node:zlib';
import { compile } from '@gpu/hip-native';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { gpuBin, startNode } from '../../../tools/testing/cli.js';
import { clangWith, toolchain } from '../../../tools/testing/toolchains.js';
import { bundleOf } from '../../hip-native/src/driver/hip-bundle.js';
import { buildMockDriver } from './mock-driver.js';

const folder = mkdtempSync(join(tmpdir(), 'forbid-'));
afterAll(() => rmSync(folder, { recursive: true }));
const drivers = { hip: buildMockDriver('hip', folder), cuda: buildMockDriver('cuda', folder) };
const cwd = fileURLToPath(new URL('..', import.meta.url));

async function run(api: 'hip' | 'cuda', args: string[], more: NodeJS.ProcessEnv) {
  const log = join(folder, 'calls');
  writeFileSync(log, '');
  const env = {
    GPU_SDK_BACKEND: api,
    [`GPU_SDK_${api.toUpperCase()}_LIBRARY`]: drivers[api],
    MOCK_DRIVER_LOG: log,
    ...more,
  };
  const { stdout, stderr, status } = await startNode(args, { env, cwd }).finished;
  return { status, output: stdout + stderr, calls: readFileSync(log, 'utf8').split('\n') };
}

/** The same thing twice: without the variable it must reach the driver, or its not doing so would prove nothing. */
async function expectStopped(api: 'hip' | 'cuda', args: string[], call = 'managedAlloc') {
  const free = await run(api, args, { GPU_SDK_FORBID_MANAGED: undefined });
  expect(free.calls, free.output).toContain(call);
  const banned = await run(api, args, { GPU_SDK_FORBID_MANAGED: '1' });
  expect(banned.calls.filter((name) => name === call || name.startsWith('managed'))).toEqual([]);
  return banned;
}

const script = (code: string) => ['-e', `(async () => { ${code} })()`];
const device = `(await require('@gpu/hip-native').openDevice())`;
const allocate = `await ${device}.alloc(4096, { kind: 'managed' })`;
const workload = `{ strategy: 'managed', allowManaged: true, budget: '1MiB', passes: 1 }`;
const runManaged = `await require('@gpu/hmm-oversub').runOversub(${workload})`;
const checkManaged = `console.log((await require('@gpu/check').runChecks(require('@gpu/hmm-oversub').checks,
  { only: ['oversub.managed'], scale: 0.01, options: { allowManaged: true } })).results[0].summary)`;
const inThread = (code: string) =>
  `const { GPU_SDK_FORBID_MANAGED, ...env } = process.env;
   new (require('node:worker_threads').Worker)(${JSON.stringify(script(code)[1])}, { eval: true, env })`;

const contended = (code: string) =>
  `const { GPU_SDK_FORBID_MANAGED, ...env } = process.env;
   await require('@gpu/cotenant').runContended([process.execPath, ...${JSON.stringify(script(code))}], { units: 0, env })`;

describe('GPU_SDK_FORBID_MANAGED=1 keeps from a real driver', () => {
  const small = '--budget 1MiB --passes 1 --allow-managed';
  it.each([
    [`oversub --strategy managed --advise --prefetch --workers 2 ${small}`, 2],
    [`oversub sweep --strategies managed --ratios 2 ${small}`, 2],
    ['check --only oversub.managed --scale 0.01 --allow-managed', 3],
  ])('gpu %s', async (line, status) => {
    const banned = await expectStopped('hip', [gpuBin, ...line.split(' ')]);
    expect(banned).toMatchObject({ status, output: expect.stringContaining('GPU_SDK_FORBID_MANAGED') });
  });

  it('the managed part of a default sweep, which runs the rest', async () => {
    const banned = await expectStopped('hip', [gpuBin, ...`oversub sweep --ratios 2 ${small}`.split(' ')]);
    expect(banned).toMatchObject({ status: 0, calls: expect.arrayContaining(['hostAlloc']) });
  });

  it.each([
    ['hip', 'an allocation', allocate],
    ['cuda', 'an allocation', allocate],
    ['cuda', 'an allocation in a thread without the variable', inThread(allocate)],
    ['hip', 'an allocation by a contended program that was given no such variable', contended(allocate)],
    ['hip', 'a run', runManaged],
    [
      'hip',
      'a run after the variable was deleted',
      `delete process.env.GPU_SDK_FORBID_MANAGED; ${runManaged}`,
    ],
    ['hip', 'a run from a thread without the variable', inThread(runManaged)],
    ['hip', 'the check from a thread without the variable', inThread(checkManaged)],
  ] as const)('on %s, %s', async (api, _, code) => {
    expect((await expectStopped(api, script(code))).output).toContain('GPU_SDK_FORBID_MANAGED');
  });

  async function expectNotLoaded(api: 'hip' | 'cuda', image: Uint8Array) {
    const path = join(folder, 'image');
    writeFileSync(path, image);
    const load = `await ${device}.loadModule(require('node:fs').readFileSync(${JSON.stringify(path)}))`;
    expect((await expectStopped(api, script(load), 'moduleLoad')).output).toContain('managed-forbidden');
  }

  const nvrtc = toolchain('cuda-12.1', 'lib/libnvrtc.so.12');
  describe.skipIf(!nvrtc)('a __managed__ variable for NVIDIA', () => {
    const image = (target: string) => {
      vi.stubEnv('GPU_SDK_NVRTC_LIBRARY', nvrtc);
      return compile(
        '__device__ __managed__ int count; extern "C" __global__ void add() { ++count; }',
        target,
      );
    };

    it.each(['compute_70', 'sm_90'])('in %s', async (target) => expectNotLoaded('cuda', await image(target)));

    it('in a fatbin', async () => {
      const cubin = await image('sm_90');
      const headers = Buffer.alloc(16 + 64);
      headers.writeUInt32LE(0xba55ed50, 0);
      headers.writeUInt16LE(1, 4);
      headers.writeUInt16LE(16, 6);
      headers.writeUInt32LE(64 + cubin.length, 8);
      // One entry: its kind, version, header size and payload size, and its architecture.
      headers.writeUInt16LE(2, 16);
      headers.writeUInt16LE(0x101, 18);
      headers.writeUInt32LE(64, 20);
      headers.writeUInt32LE(cubin.length, 24);
      headers.writeUInt32LE(90, 44);
      await expectNotLoaded('cuda', Buffer.concat([headers, cubin]));
    });
  });

  const clang = clangWith('lld');
  describe.skipIf(!clang)('a __managed__ variable for AMD', () => {
    function codeObject() {
      const path = join(folder, 'code');
      const flags = '-x hip --cuda-device-only --offload-arch=gfx942 -nogpuinc -nogpulib -O1 -'.split(' ');
      const input =
        '__attribute__((managed)) int count; extern "C" __attribute__((global)) void add() { ++count; }';
      execFileSync(clang, [...flags, '--no-gpu-bundle-output', '-o', path], { input });
      return readFileSync(path);
    }

    // The bundles are made here because clang needs clang-offload-bundler for them, which is packaged apart.
    const bundle = () => bundleOf(codeObject(), 'gfx942');
    function compressedBundle() {
      const plain = bundle();
      const packed = deflateSync(plain);
      // Version 2 of the header: the magic, the version, the method (0 is zlib), both sizes, and a hash.
      const header = Buffer.alloc(24);
      header.write('CCOB\x02');
      header.writeUInt32LE(header.length + packed.length, 8);
      header.writeUInt32LE(plain.length, 12);
      createHash('md5').update(plain).digest().copy(header, 16);
      return Buffer.concat([header, packed]);
    }

    it.each([
      ['a code object', codeObject],
      ['a bundle', bundle],
      ['a compressed bundle', compressedBundle],
    ])('in %s', (_, image) => expectNotLoaded('hip', image()));
  });
});

describe('on a real driver', () => {
  it.each([
    'oversub --strategy managed',
    'check --only oversub.managed',
    'oversub sweep --budget 1MiB --ratios 2 --passes 1',
  ])('gpu %s uses no managed memory without --allow-managed', async (line) => {
    const { calls, output } = await run('hip', [gpuBin, ...line.split(' ')], {
      GPU_SDK_FORBID_MANAGED: undefined,
    });
    expect(output).toMatch(/--allow-managed|is best|are level|has a figure/);
    expect(calls).not.toContain('managedAlloc');
  });

  it('runs the managed check with the facts of a real GPU, and does not call a small budget proof', async () => {
    const line = 'check --only oversub.managed --allow-managed --scale 0.1 --format json';
    const { output } = await run('hip', [gpuBin, ...line.split(' ')], { GPU_SDK_FORBID_MANAGED: undefined });
    expect(JSON.parse(output).results).toMatchObject([
      {
        status: 'inconclusive',
        summary: expect.stringMatching(/the data is right, but there was too little/),
      },
    ]);
  });

  it.each([
    ['--workers 2', 2, /exclusive-process mode, so 2 workers cannot share it/],
    ['--workers 1', 0, /set up here: exclusive-process mode/],
  ])('in exclusive-process mode, gpu oversub %s exits %d', async (flags, status, text) => {
    const line = `oversub --budget 1MiB --passes 1 ${flags}`;
    // HIP's attribute 6 is the compute mode.
    expect(await run('hip', [gpuBin, ...line.split(' ')], { MOCK_ATTRIBUTE_6: '3' })).toMatchObject({
      status,
      output: expect.stringMatching(text),
    });
  });

  it('calls an exclusive GPU that another process has busy, and exits 4', async () => {
    // CUDA's attribute 20 is the compute mode.
    const taken = { MOCK_ATTRIBUTE_20: '3', MOCK_STATUS_contextRetain: '46' };
    expect(await run('cuda', [gpuBin, 'oversub'], taken)).toMatchObject({
      status: 4,
      output: expect.stringMatching(/is busy: it is in exclusive-process mode/),
    });
  });

  it('respects ulimit -l only where the driver charges pinned pages to it', () => {
    const plan = (more: NodeJS.ProcessEnv) =>
      execFileSync(
        'sh',
        [
          '-c',
          'ulimit -l 1024; "$@" 2>&1; echo "status $?"',
          'sh',
          process.execPath,
          gpuBin,
          'oversub',
          '--ratio',
          '2',
          '--dry-run',
        ],
        {
          encoding: 'utf8',
          env: {
            ...process.env,
            GPU_SDK_BACKEND: 'hip',
            GPU_SDK_HIP_LIBRARY: drivers.hip,
            MOCK_DRIVER_LOG: '/dev/null',
            ...more,
          },
        },
      );
    expect(plan({})).toMatch(/no limit on locked memory applies[^]*status 0/);
    expect(plan({ MOCK_DRIVER_LOCKS: '1' })).toMatch(
      /pins 18[.\d]* MiB, which is more than the 1 MiB that ulimit -l[^]*status 2/,
    );
  });
});
