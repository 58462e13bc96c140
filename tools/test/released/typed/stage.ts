import { openDevice } from '@gpu/hip-native';
import { stageArray } from '@gpu/hmm-oversub';

const source = `
extern "C" __global__ void scale(float* data, float factor, size_t count) {
  size_t threads = size_t(gridDim.x) * blockDim.x;
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += threads) data[i] *= factor;
}`;

await using device = await openDevice();
const scale = (await device.compile(source)).kernel('scale', ['ptr', 'f32', 'u64']);

// A tenth more floats than the device has room for.
const count = Math.round((1.1 * device.info.memoryBytes) / 4);
using array = await stageArray(device, 4 * count, { itemBytes: 4 });
await array.write(Float32Array.of(1, 2, 3), 4 * (count - 3));

const shape = { grid: 8 * device.info.units, block: 256 };
await array.forEach(({ data }) => scale.launch(shape, data, 2, data.byteLength / 4));

console.log(await array.readInto(new Float32Array(3), 4 * (count - 3))); // Float32Array(3) [ 2, 4, 6 ]
