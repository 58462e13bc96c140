// The kernels of the behaviour tests.
#include <gpu/grid.h>

struct Pair {
  int a;
  float b;
  double c;
};

__device__ int counters[4];

extern "C" __global__ void scale(float* data, float factor, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) data[i] *= factor;
}

extern "C" __global__ void echo(double* out, long long* longs, bool flag, signed char i8, unsigned char u8,
                                short i16, unsigned short u16, int i32, unsigned u32, long long i64,
                                unsigned long long u64, float f32, double f64, Pair pair, int* nothing) {
  const double values[] = {1.0 * flag, 1.0 * i8, 1.0 * u8,     1.0 * i16, 1.0 * u16, 1.0 * i32,     1.0 * u32,
                           f32,        f64,      1.0 * pair.a, pair.b,    pair.c,    1.0 * !nothing};
  for (int i = 0; i < 13; ++i) out[i] = values[i];
  longs[0] = i64;
  longs[1] = static_cast<long long>(u64);
}

extern "C" __global__ void shape(unsigned* out) {
  const unsigned values[] = {gridDim.x, gridDim.y, gridDim.z, blockDim.x, blockDim.y, blockDim.z};
  if (gpu::block_in_grid() == 0 && gpu::thread_in_block() == 0) {
    for (int i = 0; i < 6; ++i) out[i] = values[i];
  }
  gpu::add_device(out + 6, 1);
}

// Passes each thread's number through the far end of dynamic shared memory to its mirror image.
extern "C" __global__ void mirror(unsigned* out, unsigned words) {
  extern __shared__ unsigned scratch[];
  scratch[words - 1 - threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = scratch[words - blockDim.x + threadIdx.x];
}

extern "C" __global__ void rest(gpu::u64 ticks) {
  for (gpu::Deadline deadline(ticks); !deadline.passed();) gpu::sleep(20000);
}

// flags[0] is set when it has started; it ends when the host sets flags[1], and then sets flags[2].
extern "C" __global__ void await_host(unsigned* flags, gpu::u64 ticks) {
  gpu::store_system(flags, 1);
  for (gpu::Deadline deadline(ticks); !deadline.passed(); gpu::sleep(20000)) {
    if (gpu::load_system(flags + 1)) return gpu::store_system(flags + 2, 1);
  }
}

extern "C" __global__ void count_across_barrier(unsigned* arrived, unsigned* seen) {
  if (threadIdx.x == 0) gpu::add_device(arrived, 1);
  cg::this_grid().sync();
  if (threadIdx.x == 0) seen[blockIdx.x] = gpu::load_device(arrived);
}

extern "C" __global__ void cluster_ids(unsigned* out) {
#if GPU_HAS_CLUSTERS
  out[blockIdx.x] = gpu::cluster_id();
#endif
}

extern "C" __global__ void bump(int index) { atomicAdd(&counters[index], 1); }

extern "C" __global__ void poke(unsigned* data, gpu::u64 index, unsigned value) { data[index] = value; }
