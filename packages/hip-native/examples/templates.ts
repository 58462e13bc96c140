import { encodeFloats, openDevice } from '@gpu/hip-native';

const source = `
#include <gpu/prelude.h>
namespace ops {
template <class T> __global__ void sum(const T* values, int count, T scale, float* total) {
  float own = 0;
  for (int at = threadIdx.x; at < count; at += blockDim.x) own += values[at] * scale;
  for (int apart = gpu::wave_size / 2; apart > 0; apart /= 2) own += gpu::shuffle_down(own, apart);
  if (gpu::lane_id() == 0) atomicAdd(total, own);
}
}`;

await using device = await openDevice({ fallback: 'emulator' });
const module = await device.compile(source, { templates: ['ops::sum<gpu::half>'] });
const sum = module.kernel('ops::sum<gpu::half>', ['ptr', 'i32', 'f16', 'ptr']);

const values = await device.upload(encodeFloats('f16', [1, 2, 3, 4.5]));
const total = await device.upload(new Float32Array(1));
sum.launch({ grid: 1, block: 128 }, values, 4, 0.5, total);
console.log((await total.read())[0]); // 5.25
