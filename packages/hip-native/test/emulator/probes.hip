// Kernels that show how the emulator scheduled them.
#include <gpu/grid.h>

using gpu::u32;
using gpu::u64;

// Each block stays for `ticks`, and writes its start, end, unit and cluster.
__device__ void stay(u64* trace, u32 ticks) {
  const u64 start = gpu::clock();
  for (gpu::Deadline deadline(ticks); !deadline.passed();) gpu::sleep(1000);
  __syncthreads();
  if (gpu::thread_in_block() != 0) return;
  u64* row = trace + 4 * gpu::block_in_grid();
  row[0] = start;
  row[1] = gpu::clock();
  row[2] = gpu::unit_id();
  row[3] = gpu::cluster_id();
}

extern "C" __global__ void light(u64* trace, u32 ticks) { stay(trace, ticks); }
extern "C" __global__ void heavy(u64* trace, u32 ticks) { stay(trace, ticks); }
GPU_EMULATED_REGISTERS(heavy, 100)
extern "C" __global__ void __cluster_dims__(2, 1, 1) paired(u64* trace, u32 ticks) { stay(trace, ticks); }

extern "C" __global__ void add(u32* data, u32 count, u32 amount) {
  for (u32 at = blockIdx.x * blockDim.x + threadIdx.x; at < count; at += gridDim.x * blockDim.x) {
    data[at] += amount;
  }
}

// Each block writes its unit, the time that its loop took, and how many results of fmaf were wrong.
extern "C" __global__ void compute(u32* rows, float one) {
  const u64 start = gpu::clock();
  u32 wrong = 0;
  // Each of these numbers is a float, and together they use every value of the last bits.
  for (u32 n = 1 << 23; n < (1 << 23) + 6400; n++) wrong += fmaf(one, n, one) != n + 1;
  __syncthreads();
  rows[3 * blockIdx.x] = gpu::unit_id();
  rows[3 * blockIdx.x + 1] = gpu::clock() - start;
  rows[3 * blockIdx.x + 2] = wrong;
}

extern "C" __global__ void ranks(u32* out) {
  out[blockIdx.x * blockDim.x + threadIdx.x] = cg::this_grid().thread_rank();
}

// Each block writes its mark and counts itself in. After the barrier it notes its neighbour's mark and the
// count.
extern "C" __global__ void meet(u32* marks, u32* count, u32* seen) {
  if (threadIdx.x == 0) {
    gpu::sleep(10000 * blockIdx.x);
    marks[blockIdx.x] = 7;
    atomicAdd(count, 1);
  }
  cg::this_grid().sync();
  seen[2 * blockIdx.x] = marks[(blockIdx.x + 1) % gridDim.x];
  seen[2 * blockIdx.x + 1] = *count;
}

// Each block keeps saying which unit it is on, until the host tells it to stop.
extern "C" __global__ void report_unit(u32* units, u32* stop) {
  for (gpu::Deadline deadline(60'000'000'000); !gpu::load_system(stop) && !deadline.passed();) {
    units[blockIdx.x] = gpu::unit_id();
    gpu::sleep(100000);
  }
}
