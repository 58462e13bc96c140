import { readFileSync } from 'node:fs';
import { compileKernels } from '@gpu/emulator';
import { openDevice } from '@gpu/hip-native';
import { expect, it, onTestFinished } from 'vitest';
import { inProcess } from './probes.js';

it.each([
  ['a null pointer', '*(int*)nullptr = 1;', 'hipErrorIllegalAddress'],
  ['a wild pointer', '*(int*)0xdead00000000beef = 1;', 'hipErrorIllegalAddress'],
  ['running off a buffer', 'for (long at = 0;; ++at) out[at] = 1;', 'hipErrorIllegalAddress'],
  ['a stack overflow', 'volatile char big[1 << 30]; big[*out] = 1;', 'hipErrorIllegalAddress'],
  ['a trap instruction', '__builtin_trap();', 'hipErrorLaunchFailure'],
  ['a grid barrier in an ordinary launch', 'cg::this_grid().sync();', 'hipErrorLaunchFailure'],
  ['a failed assertion', 'assert(*out == 1);', 'hipErrorAssert'],
])('turns %s into an error that stays', async (_, statement, statusName) => {
  const { result } = await inProcess(
    {},
    async ({ device, staying }, body) => {
      const module = await device.compile(`#include <gpu/grid.h>
        extern "C" __global__ void k(int* out) { ${body} }`);
      const out = await device.alloc(4096);
      staying('light').launch({ grid: 2, block: 64, stream: device.createStream() }, out, 4e9);
      module.kernel('k', ['ptr']).launch({ grid: 4, block: 64 }, out);
      const errors = [await device.synchronize().catch((e) => e), await device.alloc(4).catch((e) => e)];
      return errors.map((error) => [error.code, error.statusName]);
    },
    statement,
  );
  expect(result).toEqual(Array(2).fill(['context-lost', statusName]));
});

it("leaves the host's own traps to their handlers", async () => {
  const { result } = await inProcess({}, async ({ trace }) => {
    await trace({ grid: 1 });
    // (module (memory 1) (func (export "f") (drop (i32.load (i32.const -16))))), which V8 stops by SIGSEGV.
    const hex = '0061736d0100000001040160000003020100050301000107050101660000' + '0a0a01080041702802001a0b';
    const { instance } = await WebAssembly.instantiate(Buffer.from(hex, 'hex'));
    return instance.exports.f();
  });
  expect(result.message).toMatch(/out of bounds/);
});

it('prints from a kernel, and exits with one still running', async () => {
  const { status, stdout } = await inProcess({}, async ({ device }) => {
    const module = await device.compile(`
      extern "C" __global__ void greet() { printf("%d and %.1f\\n", threadIdx.x, 0.5f); printf("done\\n"); }
      extern "C" __global__ void spin() { for (;;) {} }`);
    module.kernel('greet', []).launch({ grid: 1, block: 1 });
    await device.synchronize();
    module.kernel('spin', []).launch({ grid: 8, block: 64 });
    console.log(device.stream.isIdle());
    process.exit(0);
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '0 and 0.5\ndone\nfalse\n' });
});

it('refuses an image that is damaged, cut short or foreign', async () => {
  const device = await openDevice({ backend: 'emulator' });
  onTestFinished(() => device.dispose());
  const { image } = await compileKernels('extern "C" __global__ void k() {}', { name: 'k.hip' });
  (await device.loadModule(image)).dispose();
  const damaged = image.map((byte, at) => (at === 5000 ? ~byte : byte));
  const foreign = readFileSync('/bin/sh');
  for (const bad of [damaged, image.subarray(0, 100), foreign, Buffer.from('text')]) {
    await expect(device.loadModule(bad)).rejects.toMatchObject({ code: 'invalid-image' });
  }
});
