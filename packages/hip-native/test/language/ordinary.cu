// Kernels as a CUDA programmer writes them, with the headers that one includes out of habit.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <float.h>
#include <gpu/prelude.h>
#include <math.h>
#include <stdio.h>

#include <cassert>
#include <cmath>
#include <cstdint>

typedef unsigned long long uint64_t;

namespace ops {

template <class Op>
__device__ __forceinline__ float across_wave(float value, Op op) {
#pragma unroll
  for (int offset = gpu::wave_size / 2; offset > 0; offset >>= 1)
    value = op(value, gpu::shuffle_xor(value, offset));
  return value;
}

// One wave for each row.
template <class Element>
__global__ void softmax(const Element* __restrict__ in, Element* __restrict__ out, int columns) {
  assert(columns > 0);
  extern __shared__ float row[];
  float most = -INFINITY, sum = 0;
  for (int at = threadIdx.x; at < columns; at += blockDim.x) {
    row[at] = static_cast<float>(in[blockIdx.x * columns + at]);
    most = fmaxf(most, row[at]);
  }
  most = across_wave(most, [](float a, float b) { return max(a, b); });
  for (int at = threadIdx.x; at < columns; at += blockDim.x) sum += row[at] = std::exp(row[at] - most);
  sum = across_wave(sum, [](float a, float b) { return a + b; });
  for (int at = threadIdx.x; at < columns; at += blockDim.x)
    out[blockIdx.x * columns + at] = Element(row[at] / sum);
}

__global__ void axpy(__half2* y, const __half2* x, __half a, std::size_t pairs) {
  const size_t at = blockIdx.x * blockDim.x + threadIdx.x;
  if (at < pairs) y[at] = __hfma2(__half2half2(a), x[at], y[at]);
}

__global__ void gelu(__nv_bfloat16* values, __nv_bfloat16* total, __nv_bfloat16 scale) {
  const float x = __bfloat162float(__hmul(values[threadIdx.x], scale));
  values[threadIdx.x] = __float2bfloat16(0.5f * x * (1 + erff(x * M_SQRT1_2)));
  atomicAdd(total + threadIdx.x % 2, __float2bfloat16(1 + threadIdx.x % 2));
}

}  // namespace ops

extern "C" __global__ void __launch_bounds__(64)
    histogram(const uint8_t* bytes, std::uint32_t count, uint32_t* bins) {
  __shared__ uint32_t own[16];
  if (threadIdx.x < 16) own[threadIdx.x] = 0;
  __syncthreads();
  for (uint64_t at = blockIdx.x * blockDim.x + threadIdx.x; at < count; at += gridDim.x * blockDim.x)
    atomicAdd(&own[bytes[at] >> 4], 1);
  __syncthreads();
  if (threadIdx.x < 16) atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}
