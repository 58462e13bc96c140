import { expect, it } from 'vitest';
import { inProcess } from './probes.js';

it.each([
  [0, 0, true],
  [256, 63, false],
  [256, 64, true],
  [65_520, 16_379, false],
  [65_520, 16_380, true],
])(
  'with %i bytes of dynamic shared memory, element %i is out of bounds: %s',
  async (asked, index, outside) => {
    const { result, stderr } = await inProcess(
      {},
      async ({ device }, [dynamicShared, at]) => {
        const module = await device.compile(`extern "C" __global__ void k(int* out, int at) {
        __shared__ int fixed[4];
        extern __shared__ int dynamic[];
        fixed[at % 4] = 3;
        dynamic[at] = 4;
        __syncthreads();
        *out = fixed[at % 4] + dynamic[at];
      }`);
        const out = await device.upload(new Int32Array(1));
        module.kernel('k', ['ptr', 'i32']).launch({ grid: 2, block: 1, dynamicShared }, out, at);
        return out.read().then(
          ([sum]) => sum,
          ({ statusName }) => statusName,
        );
      },
      [asked, index],
    );
    expect(result).toBe(outside ? 'hipErrorIllegalAddress' : 7);
    const told = `k touched byte ${4 * index} of dynamic shared memory, but its launch asked for ${asked} bytes`;
    expect(stderr.includes(told)).toBe(outside);
  },
);
