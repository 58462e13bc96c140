import { readFileSync } from 'node:fs';
import { compileKernels } from '@gpu/emulator';
import { expect, it } from 'vitest';
import { toolchain } from '../../../tools/testing/toolchains.js';

const logOf = async (source) => (await compileKernels(source, { name: 'k.cu' })).log;

it.each([
  [
    '__global__ void k(unsigned* x) { asm("mov.u32 %0, %%laneid;" : "=r"(*x)); }',
    'inline PTX and GCN assembly: asm',
  ],
  ['__global__ void k(float* x) { *x = tex2D<float>(0, 1, 2); }', 'textures and surfaces: tex2D'],
  [
    '#include <cooperative_groups.h>\n__shared__ cooperative_groups::block_tile_memory<64> scratch;',
    'tiles of more than a wave: block_tile_memory',
  ],
  ['#include <cub/cub.cuh>', "the vendor's header <cub/cub.cuh>"],
])('names what it lacks for %s', async (source, gap) => {
  expect(await logOf(source)).toContain(`note: the emulator lacks ${gap}\n`);
});

it("does not take the program's own mistake for a gap", async () => {
  expect(
    await logOf('__global__ void k(int tex2D) {\n asm volatile("" ::: "memory");\n oops; }'),
  ).not.toContain('lacks');
});

const builtins = toolchain('cuda-12.1', 'lib/libnvrtc-builtins.so.12.1');
/** What NVRTC's header has for its own use, for other systems or for GPUs before sm_70. */
const INTERNAL =
  /^(__nv|__cuda|__assert|__[a-z]+Atomic|__[iu]128|_[a-zA-Z]|__(is|finite|signbit)\w*[ld]$|__isfinite|__DEPRECATED|__libcpp|syncthreads_|__itex|__isurf|__tex|__surf)/;

it.skipIf(!builtins)('has, or names as a gap, every device function that NVRTC declares', async () => {
  const declaration = /^(?:extern )?__(?:DEVICE_FUNCTIONS|SM_\d+_\w+?)_DECL__ [\w *]*?(\w+) ?\(/gm;
  const declared = new Set(
    Array.from(readFileSync(builtins, 'latin1').matchAll(declaration), ([, name]) => name),
  );
  const names = [...declared].filter((name) => !INTERNAL.test(name));
  expect(names.length).toBeGreaterThan(400);
  const log = await logOf(`namespace probe {\n${names.map((name) => `using ::${name};`).join('\n')}\n}`);
  const named = new Set(
    log
      .match(/^note: the emulator lacks .*/gm)
      .join(' ')
      .match(/\w+/g),
  );
  const lacking = Array.from(log.matchAll(/^k\.cu:(\d+):\d+: error/gm), ([, line]) => names[line - 2]);
  expect(lacking).toContain('__vadd2');
  expect(lacking.filter((name) => !named.has(name))).toEqual([]);
});
