import { compile } from '@gpu/hip-native';
import { readKernels } from '@gpu/occupancy';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { toolchain } from '../../../tools/testing/toolchains.js';
import { exampleSource, MATMULS, REDUCTIONS } from './examples.js';

const hiprtc = toolchain('rocm-6.3', 'lib/libhiprtc.so.6');

describe.skipIf(!hiprtc).each([
  ['gfx942', 64],
  ['gfx1100', 32],
])('hiprtc for %s', (arch, waveSize) => {
  beforeAll(() => void vi.stubEnv('GPU_SDK_HIPRTC_LIBRARY', hiprtc));
  afterAll(() => void vi.unstubAllEnvs());

  it.each([
    ['matmul', MATMULS],
    ['reduce', REDUCTIONS],
  ])('compiles each instance of the example %s', async (example, instances) => {
    const templates = instances.map(({ name }) => name);
    const kernels = await readKernels(await compile(exampleSource(`${example}.hip`), arch, { templates }));
    expect(kernels).toMatchObject(
      templates.map(() => ({ name: expect.stringContaining(example), arch, waveSize })),
    );
  });
});
