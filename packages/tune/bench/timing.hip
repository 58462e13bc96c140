// The kernels that `timeOnDevice` and its witnesses all time. They need no header, so CuPy compiles them too.

__device__ unsigned long long now_ns() {
  unsigned long long ns;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(ns));
  return ns;
}

extern "C" __global__ void spin(unsigned long long ns) {
  const unsigned long long deadline = now_ns() + ns;
  while (now_ns() < deadline) continue;
}

// Each thread reads 64 bytes.
extern "C" __global__ void scan(float4* data) {
  float sum = 0;
  for (int item = 0; item < 4; ++item) {
    const float4 value = data[(blockIdx.x * 4 + item) * blockDim.x + threadIdx.x];
    sum += value.x + value.y + value.z + value.w;
  }
  if (sum < 0) data[0].x = 0;
}
