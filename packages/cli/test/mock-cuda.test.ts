import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, it } from 'vitest';
import { startNode } from '../../../tools/testing/cli.js';
import { buildMockDriver } from './mock-driver.js';

const folder = mkdtempSync(join(tmpdir(), 'gpu-slow-driver-'));
afterAll(() => rmSync(folder, { recursive: true }));

// A CUDA driver that prints what it does. An allocation or a load takes a while, and with HANG so does its start.
const source = `
#include <stdlib.h>
#include <unistd.h>
static int say(const char* letter) { return write(1, letter, 1) != 1; }
static int acquire(long* handle) { usleep(300000); *handle = 1; return say("A"); }
extern "C" {
int cuInit() { return getenv("HANG") ? sleep(40) + say("!") : atoi(getenv("INIT") ?: "0"); }
int cuMemAlloc_v2(long* address) { return acquire(address); }
int cuModuleLoadDataEx(long* module) { return acquire(module); }
int cuMemFree_v2() { return say("F"); }
int cuModuleUnload() { return say("F"); }
int cuDevicePrimaryCtxRelease_v2() { return say("R"); }
}`;
const library = join(folder, 'libslow.so');
const link = ['-x', 'none', '-Wl,--no-as-needed', buildMockDriver('cuda', folder), '-o', library];
execFileSync(process.env.CXX ?? 'c++', ['-shared', '-fPIC', '-x', 'c++', '-', ...link], { input: source });

function script(code: string, env = {}) {
  const whole = `import { openDevice } from '@gpu/hip-native'; ${code}`;
  return startNode(['--input-type=module', '-e', whole], {
    cwd: fileURLToPath(new URL('..', import.meta.url)),
    env: { GPU_SDK_BACKEND: 'cuda', GPU_SDK_CUDA_LIBRARY: library, ...env },
  }).finished;
}

it('lets a program end once it has given up on a driver that hangs', async () => {
  const code =
    'await openDevice({ timeoutMs: 200 }).catch(({ code }) => console.log(code)); process.exitCode = 5;';
  expect(await script(code, { HANG: '1' })).toMatchObject({ status: 5, stdout: 'timeout\n' });
});

it.each([
  [803, false],
  [100, true],
])(
  'after CUDA starts with status %i, goes on to HIP only if that means no device',
  async (status, goesOn) => {
    const code = 'await openDevice().catch(({ message }) => console.log(message));';
    const { stdout } = await script(code, {
      INIT: `${status}`,
      GPU_SDK_BACKEND: '',
      GPU_SDK_HIP_LIBRARY: '',
    });
    expect(stdout.includes('hip: not tried beside a broken driver')).toBe(!goesOn);
  },
);

it.each([
  'device.alloc(4)',
  'device.alloc(4, { timeoutMs: 1 })',
  "device.loadModule(Buffer.from('.version 7.0 .target sm_70'))",
  "device.loadModule(Buffer.from('.version 7.0 .target sm_70'), { timeoutMs: 1 })",
])('releases the context only after what %s brings', async (call) => {
  const result = await script(`
    const device = await openDevice();
    ${call}.catch(() => {});
    await device.dispose();
    setTimeout(() => {}, 2000);`);
  expect(result).toMatchObject({ stdout: 'AFR', stderr: '' });
});

it('bans managed memory in a worker thread that alone was given the variable', async () => {
  const inner = `require('@gpu/hip-native').openDevice()
    .then((device) => device.alloc(4, { kind: 'managed' }))
    .catch(({ code }) => console.log(code));`;
  const code = `import { Worker } from 'node:worker_threads';
    const env = { ...process.env, GPU_SDK_FORBID_MANAGED: '1' };
    new Worker(${JSON.stringify(inner)}, { eval: true, execArgv: [], env });`;
  const env = { GPU_SDK_FORBID_MANAGED: undefined, MOCK_DRIVER_LOG: join(folder, 'calls') };
  expect((await script(code, env)).stdout).toContain('managed-forbidden');
});
