/** A format that a target's macros missed would be left out in silence, so this looks for each in the built code. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { compile } from '@gpu/hip-native';
import { afterEach, expect, it, vi } from 'vitest';
import { program, toolchain } from '../../../tools/testing/toolchains.js';

const folder = fileURLToPath(new URL('../kernels', import.meta.url));
const source = readFileSync(`${folder}/units.hip`, 'utf8');
const hiprtc = toolchain('rocm-6.3', 'lib/libhiprtc.so.6');
const nvrtc = toolchain('cuda-12.1', 'lib/libnvrtc.so.12');
const objdump = program('llvm-objdump-22');

afterEach(() => vi.unstubAllEnvs());

/** The formats whose kernels hold a matrix instruction. `start` matches where each kernel begins. */
function formatsIn(code: string, start: RegExp): string {
  const kernels = code.split(start).filter((kernel) => /mma\.sync|v_mfma|v_wmma/.test(kernel));
  return kernels.map((kernel) => /^matrix_([a-z\d]+)/.exec(kernel)[1]).join(' ');
}

it.skipIf(!hiprtc || !objdump).each([
  ['gfx90a', 'fp16 bf16 fp32 fp64 int8'],
  ['gfx942', 'fp16 bf16 tf32 fp32 fp64 fp8 int8'],
  ['gfx1100', 'fp16 bf16 int8'],
  ['gfx1201', 'fp16 bf16 fp8 int8'],
])('%s gets %s', async (arch, formats) => {
  vi.stubEnv('GPU_SDK_HIPRTC_LIBRARY', hiprtc);
  const input = await compile(source, arch, { includeDirs: [folder] });
  const assembly = execFileSync(objdump, ['-d', '-'], { input, encoding: 'utf8', maxBuffer: 2 ** 28 });
  expect(formatsIn(assembly, /^[\da-f]+ </m)).toBe(formats);
});

it.skipIf(!nvrtc).each([
  ['sm_70', 'fp16'],
  ['sm_75', 'fp16 int8'],
  ['sm_80', 'fp16 bf16 tf32 fp64 int8'],
])('%s gets %s', async (arch, formats) => {
  vi.stubEnv('GPU_SDK_NVRTC_LIBRARY', nvrtc);
  const ptx = await compile(source, arch.replace('sm', 'compute'), { includeDirs: [folder] });
  expect(formatsIn(Buffer.from(ptx).toString(), /\.entry /)).toBe(formats);
  // Only the assembler checks an instruction's operands.
  expect(await compile(source, arch, { includeDirs: [folder] })).not.toHaveLength(0);
});
