// The part of the prelude that no program goes without. Include <gpu/prelude.h>, not this.
#pragma once

namespace gpu {
using u32 = unsigned int;
using u64 = unsigned long long;
}  // namespace gpu

// Each of these defines, in namespace gpu:
//   u32 unit_id()          the SM, CU or WGP that runs this block. Ids are distinct, and may be sparse.
//   u64 clock()            a clock common to all units, at the device's `clockHz`.
//   u64 cycles()           the unit's own count of its cycles. gfx11 counts only to 2^20, so gives clock().
//   void sleep(u32 ns)     gives way for roughly that long, up to a millisecond.
//   load_device, store_device, add_device, load_system, store_system
//                          acquire and release accesses to a u32, ordered among all blocks or with the host.
//   u32 cluster_id()       the block's cluster, counted through the grid; only where GPU_HAS_CLUSTERS is 1.
#if defined(__GPU_EMULATOR__)
#include <gpu/emulator.h>
#elif defined(__AMDGCN__)
#include <gpu/amd.h>
#else
#include <gpu/nvidia.h>
#endif

// NVRTC lacks the built-in, and a clang without ROCm lacks the function.
#if defined(__CUDACC_RTC__)
#define GPU_COPY_BYTES memcpy
#else
#define GPU_COPY_BYTES __builtin_memcpy
#endif

// Stands after a kernel, and tells the emulator how many registers a thread of it takes.
#ifndef GPU_EMULATED_REGISTERS
#define GPU_EMULATED_REGISTERS(kernel, count)
#endif

namespace gpu {

// Bounds a spin: `for (gpu::Deadline deadline(ticks); !done() && !deadline.passed();) gpu::sleep(1000);`
class Deadline {
 public:
  __device__ explicit Deadline(u64 ticks) : end_(clock() + ticks) {}
  __device__ bool passed() const { return clock() >= end_; }

 private:
  u64 end_;
};

// The thread's rank in its block, and the block's in its grid, with x varying fastest.
__device__ inline u32 thread_in_block() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
__device__ inline u32 block_in_grid() {
  return blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
}

}  // namespace gpu
