import { tune } from '@gpu/tune';

const count = 5000;
const initial = Float32Array.from({ length: count }, (_, index) => index);

const { variants } = await tune({
  source: `
    extern "C" __global__ void twice(float* data, int count) {
      const int at = blockIdx.x * blockDim.x + threadIdx.x;
      if (at < count) data[at] *= 2;
    }`,
  kernel: 'twice',
  signature: ['ptr', 'i32'],
  arguments: [{ type: 'f32', initial, expected: initial.map((value) => 2 * value) }, count],
  blockSizes: [64, 256, 1024, 2048],
  launch: ({ blockSize }) => ({ grid: Math.ceil(count / blockSize) }),
});
for (const { name, status, time, resources, reason } of variants) {
  console.log(name, status, reason ?? `${time?.medianMs} ms at occupancy ${resources?.occupancy}`);
}
