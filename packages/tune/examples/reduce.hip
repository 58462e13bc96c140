#include <gpu/prelude.h>

// Gives the first lane the sum over its wave, which has 32 or 64 lanes.
__device__ inline float wave_sum(float value) {
  for (unsigned step = gpu::wave_size / 2; step > 0; step /= 2) value += gpu::shuffle_down(value, step);
  return value;
}

// Adds `count` values to *total. Each thread takes Items of them, and a block is a whole number of waves.
template <typename T, int Items>
__global__ void reduce(const T* values, float* total, unsigned count) {
  __shared__ float of_waves[32];
  const unsigned wave = threadIdx.x / gpu::wave_size, waves = blockDim.x / gpu::wave_size;
  float sum = 0;
  for (int item = 0; item < Items; ++item) {
    const unsigned at = (blockIdx.x * Items + item) * blockDim.x + threadIdx.x;
    if (at < count) sum += float(values[at]);
  }
  sum = wave_sum(sum);
  if (gpu::lane_id() == 0) of_waves[wave] = sum;
  __syncthreads();
  if (wave > 0) return;
  sum = wave_sum(threadIdx.x < waves ? of_waves[threadIdx.x] : 0.0f);
  if (threadIdx.x == 0) atomicAdd(total, sum);
}
