import { openDevice } from '@gpu/hip-native';

const source = `
extern "C" __global__ void scale(float* data, float factor, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) data[i] *= factor;
}`;

await using device = await openDevice();
const scale = (await device.compile(source)).kernel('scale', ['ptr', 'f32', 'i32']);

using data = await device.upload(Float32Array.of(1, 2, 3, 4));
scale.launch({ grid: 1, block: 64 }, data, 2, 4);
console.log(await data.read()); // Float32Array(4) [ 2, 4, 6, 8 ]
