import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { libraryPath } from '@gpu/emulator';
import { listDevices, openDevice, portablePtx, prebuildKernels } from '@gpu/hip-native';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { failure, kernelFile } from './shared-device.js';

process.env.GPU_SDK_EMULATOR_DEVICES = '2';
afterEach(() => vi.unstubAllEnvs());

describe('with no GPU', () => {
  function hideGpus() {
    vi.stubEnv('GPU_SDK_BACKEND', '');
    vi.stubEnv('GPU_SDK_CUDA_LIBRARY', '/absent/libcuda.so');
    vi.stubEnv('GPU_SDK_HIP_LIBRARY', 'libm.so.6');
  }

  it('says what it tried and what to do, and never falls back unasked', async () => {
    hideGpus();
    const { code, message } = await failure(() => openDevice());
    expect(code).toBe('no-device');
    expect(message).toMatch(
      /hip: libm.so.6 has no hipInit[^]*cuda: \/absent\/libcuda.so[^]*--backend emulator/,
    );
  });

  it('falls back when asked, unless a back end was named', async () => {
    hideGpus();
    expect((await listDevices({ fallback: 'emulator' }))[0]).toMatchObject({
      backend: 'emulator',
      emulated: true,
    });
    expect((await failure(() => listDevices({ backend: 'cuda', fallback: 'emulator' }))).code).toBe(
      'no-device',
    );
  });

  it("does not let the emulator pass for AMD's runtime", async () => {
    vi.stubEnv('GPU_SDK_HIP_LIBRARY', libraryPath());
    expect((await listDevices({ backend: 'hip' }))[0]).toMatchObject({ backend: 'emulator', emulated: true });
  });
});

it("keeps devices apart, and refuses one's memory on the other", async () => {
  await using first = await openDevice();
  await using second = await openDevice({ index: 1 });
  expect(first.info.uuid).not.toBe(second.info.uuid);
  const memory = await second.alloc(2 ** 20);
  expect(first.memoryInfo().freeBytes - second.memoryInfo().freeBytes).toBe(2 ** 20);
  const error = await failure(async () => (await first.alloc(2 ** 20)).copyFrom(memory));
  expect(error.message).toBe('source must be of device 0; got "device memory of device 1"');
});

// Managed memory is tested on the emulator alone: it can hang a real GPU.
it('shares managed memory between the host and kernels, and moves it when asked', async () => {
  await using device = await openDevice({ backend: 'emulator' });
  const scale = (await device.loadKernels(kernelFile)).kernel('scale', ['ptr', 'f32', 'i32']);
  using managed = await device.alloc(2 ** 20, { kind: 'managed' });
  managed.view(Float32Array).fill(2);
  const free = device.memoryInfo().freeBytes;
  managed.advise('preferred-location');
  managed.prefetch('device');
  scale.launch({ grid: 1, block: 2 }, managed, 3, 2);
  await device.synchronize();
  expect(free - device.memoryInfo().freeBytes).toBe(2 ** 20);
  managed.prefetch('host');
  await device.synchronize();
  expect(device.memoryInfo().freeBytes).toBe(free);
  expect([...managed.view(Float32Array).subarray(0, 3)]).toEqual([6, 6, 2]);
});

it('loads prebuilt kernels with no compiler, but never stale ones', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'gpu-prebuilt-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'kernels.hip');
  cpSync(kernelFile, file);
  vi.stubEnv('GPU_SDK_CACHE_DIR', join(folder, 'cache'));
  const written = await prebuildKernels(folder);
  expect(readdirSync(join(folder, 'prebuilt'))).toHaveLength(written.length);

  vi.stubEnv('GPU_SDK_CACHE_DIR', join(folder, 'empty'));
  vi.stubEnv('CXX', join(folder, 'absent'));
  await using device = await openDevice();
  expect((await device.loadKernels(file)).kernel('bump', ['i32']).name).toBe('bump');
  writeFileSync(file, `${readFileSync(file, 'utf8')}// changed\n`);
  expect((await failure(() => device.loadKernels(file))).code).toBe('no-compiler');
});

it('gives the oldest PTX that was prebuilt, but never a stale one', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'gpu-ptx-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'kernels.hip');
  cpSync(kernelFile, file);
  const image = (await prebuildKernels(folder)).find((path) => path.endsWith('.emu1.so'));
  for (const arch of [100, 60]) writeFileSync(image.replace('emu1.so', `compute_${arch}.ptx`), `for ${arch}`);
  expect(Buffer.from(await portablePtx(file)).toString()).toBe('for 60');

  writeFileSync(file, `${readFileSync(file, 'utf8')}// changed\n`);
  vi.stubEnv('GPU_SDK_NVRTC_LIBRARY', join(folder, 'absent'));
  expect((await failure(() => portablePtx(file))).code).toBe('no-compiler');
});

it('loads a kernel file that was saved as UTF-16', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'gpu-utf16-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'k.hip');
  writeFileSync(file, '\uFEFFextern "C" __global__ void k() {}\r\n', 'utf16le');
  await using device = await openDevice();
  expect((await device.loadKernels(file)).kernel('k', []).name).toBe('k');
});

describe("a device's cache of kernels", () => {
  const signatures = { bump: ['i32'], scale: ['ptr', 'f32', 'i32'] } as const;

  it('loads a file once for each device, and serves it beside a parked kernel', async () => {
    await using device = await openDevice();
    await using other = await openDevice({ index: 1 });
    const [first, second] = await Promise.all([1, 2].map(() => device.kernels(kernelFile, signatures)));
    expect(second.bump).toBe(first.bump);
    expect(first.scale.module).toBe(first.bump.module);
    expect((await other.kernels(kernelFile, signatures)).bump.device).toBe(other);

    using _ = await device.createStream().park({ reason: 'a test', units: 0, stop: () => {} });
    expect((await device.kernels(kernelFile, { scale: signatures.scale })).scale).toBe(first.scale);
  });

  it("keeps neither another caller's failure nor a disposed module", async () => {
    await using device = await openDevice();
    const aborted = failure(() => device.kernels(kernelFile, signatures, { signal: AbortSignal.abort() }));
    const { bump } = await device.kernels(kernelFile, signatures);
    expect((await aborted).code).toBe('aborted');
    bump.module.dispose();
    const again = await device.kernels(kernelFile, signatures);
    expect(again.bump.attributes().maxBlockSize).toBeGreaterThan(0);
    await device.dispose();
    expect((await failure(() => device.kernels(kernelFile, signatures))).code).toBe('disposed');
  });
});
