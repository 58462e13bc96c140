import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compileKernels, compilerIdentity } from '@gpu/emulator';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';

afterEach(() => vi.unstubAllEnvs());

const empty = 'extern "C" __global__ void k() {}';

it('builds a shared object without warnings, from source with a BOM and CRLF', async () => {
  const source = `\uFEFF#include <cooperative_groups.h>\r\n#define A \\\r\n 1\r\n${empty}\r\n`;
  const { image, log } = await compileKernels(source, { name: 'a b/k.hip', flags: ['-Wall', '-Wextra'] });
  expect(log).toBe('');
  expect(Buffer.from(image).toString('latin1', 0, 4)).toBe('\x7fELF');
});

it.each(['scale.hip', 'my kernels/scale.hip'])('reports an error at its line in %s', async (name) => {
  const source =
    '__global__ void __launch_bounds__(\n64) a(int* x,\n int n) {\n for (;;) {}\n}\n__global__ void b() { oops; }';
  const { image, log } = await compileKernels(source, { name });
  expect(image).toBeUndefined();
  expect(log).toMatch(new RegExp(`^${name}:6:\\d+: error: .*oops`, 'm'));
});

it.each([
  '__global__ void k(int',
  '__global__ void k() { for (;',
  'template <class __global__',
  '#include "none.h"',
])('gives the log for the broken source %j', async (source) => {
  expect(await compileKernels(source, { name: 'k.hip' })).toEqual({
    image: undefined,
    log: expect.stringContaining('k.hip:1'),
  });
});

it('takes include directories and flags', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'gpu-include-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'tile.h'), 'static_assert(TILE == 16);');
  const build = (tile) =>
    compileKernels('#include <tile.h>', { name: 'k.hip', includeDirs: [folder], flags: [`-DTILE=${tile}`] });
  expect((await build(16)).image).toBeDefined();
  expect((await build(8)).log).toMatch(/tile\.h:1/);
});

it('says what to do when there is no compiler, and changes its identity', async () => {
  const identity = compilerIdentity();
  vi.stubEnv('CXX', 'no-such-compiler');
  expect(compilerIdentity()).not.toBe(identity);
  await expect(compileKernels(empty, { name: 'k.hip' })).rejects.toMatchObject({
    code: 'no-compiler',
    message: expect.stringMatching(/no-such-compiler.*Install g\+\+/),
  });
});

it.each([
  ['a missing TMPDIR', 'TMPDIR', (folder) => join(folder, 'none'), /none: no such file/],
  [
    'a compiler that runs out of room',
    'CXX',
    (folder) => join(folder, 'full'),
    /gpu-emulator-.*: no space left on device/,
  ],
])(
  'names %s, and blames neither the source nor a missing compiler',
  async (_, variable, valueIn, message) => {
    const folder = mkdtempSync(join(tmpdir(), 'gpu-full-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'full'), '#!/bin/sh\nexec c++ -E -x c++ /dev/null >/dev/full\n', {
      mode: 0o755,
    });
    vi.stubEnv(variable, valueIn(folder));
    await expect(compileKernels(empty, { name: 'k.hip' })).rejects.toMatchObject({
      code: 'file-unwritable',
      message: expect.stringMatching(message),
    });
  },
);

it('stops on abort', async () => {
  const controller = new AbortController();
  const compiling = compileKernels(empty, { name: 'k.hip', signal: controller.signal });
  controller.abort(new Error('enough'));
  await expect(compiling).rejects.toThrow('enough');
});
