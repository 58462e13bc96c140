/** A process at its limit of threads, as in a container with a low `pids.max`. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { startNode } from '../../../tools/testing/cli.js';

// Root is exempt from `ulimit -u`, so this stands in for the limit.
const refusal = `
  #include <dlfcn.h>
  #include <errno.h>
  #include <stdlib.h>
  extern "C" int pthread_create(void* a, void* b, void* c, void* d) {
    if (getenv("NO_THREADS")) return EAGAIN;
    return ((int (*)(void*, void*, void*, void*))dlsym(RTLD_NEXT, "pthread_create"))(a, b, c, d);
  }`;

it('makes do with the threads that it has, and names the cause when it has none', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'gpu-threads-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const library = join(folder, 'refusal.so');
  execFileSync('g++', ['-shared', '-fPIC', '-xc++', '-', '-o', library], { input: refusal });
  const code = `
    import { openDevice } from '@gpu/hip-native';
    const [device, other] = [await openDevice(), await openDevice({ index: 1 })];
    await (await device.upload(Uint8Array.of(1))).read();
    process.env.NO_THREADS = '1';
    const sizes = [5 << 20, ...Array(50).fill(4)];
    const uploads = await Promise.all(sizes.map((size) => device.upload(new Uint8Array(size).fill(7))));
    const { code, message } = await other.alloc(4).catch((error) => error);
    console.log(JSON.stringify({ right: (await uploads[0].read()).every((byte) => byte === 7), code, message }));`;
  const { stdout } = await startNode(['--input-type=module', '-e', code], {
    cwd: fileURLToPath(new URL('..', import.meta.url)),
    env: { LD_PRELOAD: library, GPU_SDK_EMULATOR_DEVICES: '2' },
  }).finished;
  expect(JSON.parse(stdout)).toEqual({
    right: true,
    code: 'out-of-resources',
    message: expect.stringMatching(/No thread could be started for hipMalloc[^]*pids\.max/),
  });
});
