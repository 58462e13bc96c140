import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it, vi } from 'vitest';
import { failure, sharedDevice } from './shared-device.js';

const { device } = await sharedDevice();
const folder = mkdtempSync(join(tmpdir(), 'gpu-compile-'));
afterAll(() => rmSync(folder, { recursive: true }));

it("puts the compiler's log in the error, with the user's file and line", async () => {
  const error = await failure(() =>
    device.compile('\n\n__global__ void k() { mistake(); }', { name: 'mine.hip' }),
  );
  expect(error.code).toBe('compile-failed');
  expect(error.log).toMatch(/mine\.hip[:(]3/);
  expect(error.message).toContain('mistake');
});

it('caches by source, macros and headers, and survives a damaged entry', async () => {
  const cache = join(folder, 'cache');
  vi.stubEnv('GPU_SDK_CACHE_DIR', cache);
  const source =
    '\uFEFF#include "base.h"\r\nextern "C" __global__ void k(int* out) { *out = BASE + EXTRA; }\r\n';
  using out = await device.upload(new Int32Array(1));
  const run = async (EXTRA: number) => {
    using module = await device.compile(source, { defines: { EXTRA }, includeDirs: [folder] });
    module.kernel('k', ['ptr']).launch({ grid: 1, block: 1 }, out);
    return (await out.read())[0];
  };

  writeFileSync(join(folder, 'base.h'), '#define BASE 10\n');
  expect(await run(1)).toBe(11);
  const entry = join(cache, readdirSync(cache)[0]!);
  const written = statSync(entry).ino;
  expect(await run(1)).toBe(11);
  expect(statSync(entry).ino).toBe(written);

  writeFileSync(entry, 'damaged');
  expect(await run(1)).toBe(11);
  expect(await run(2)).toBe(12);
  writeFileSync(join(folder, 'base.h'), '#define BASE 20\n');
  expect(await run(2)).toBe(22);
});
