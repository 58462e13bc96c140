// Counts the blocks that are resident at once. A block is counted only if it arrives before the count
// closes, and no block leaves until then, so every counted block was on the device at the moment of closing.
#include <gpu/prelude.h>

using gpu::u32;
using gpu::u64;

// All but `passes` is zero at the launch. Words that many blocks use at once have a cache line each.
struct Residency {
  u32 arrived, line0[31];
  u32 closed, line1[31];
  u32 timed_out, interruptions, line2[30];
  // Blocks leave at once, uncounted, from each unit whose bit is set. That keeps a small shader engine from
  // filling up and holding back the blocks of larger ones. A unit's bit is number `unit_id() / 32 % 256`.
  u32 passes[8], line3[24];
  u32 filler[128];
  // One word for each block follows: 0 if it was not counted, or else its unit's id plus one.
};

// The first block closes the count when this many looks in a row, and a whole quiet time, saw no arrival.
// Looks are counted too because the clock runs on while another process has the device.
constexpr u32 quiet_looks = 16;

__device__ inline void wait_for_arrivals(Residency* state, u64 quiet_ticks, u32 nap_ns,
                                         const gpu::Deadline& deadline) {
  const u32 blocks = gridDim.x * gridDim.y * gridDim.z;
  u32 seen = 0;
  u32 looks = 0;
  u64 last_arrival = gpu::clock();
  u64 last_look = last_arrival;
  while (seen < blocks && (looks < quiet_looks || last_look - last_arrival < quiet_ticks)) {
    if (deadline.passed()) {
      state->timed_out = 1;
      return;
    }
    gpu::sleep(nap_ns);
    const u32 arrived = gpu::load_device(&state->arrived);
    const u64 now = gpu::clock();
    if (now - last_look > quiet_ticks) state->interruptions++;
    last_look = now;
    looks++;
    if (arrived != seen) {
      seen = arrived;
      looks = 0;
      last_arrival = now;
    }
  }
}

__device__ inline bool passes_through(const Residency* state) {
  const u32 bit = gpu::unit_id() / 32 % 256;
  return (state->passes[bit / 32] >> bit % 32 & 1) != 0;
}

__device__ inline void take_part(Residency* state, u64 quiet_ticks, u64 deadline_ticks, u32 nap_ns) {
  // An atomic, unlike a load, cannot see a value from before the closing.
  if (gpu::thread_in_block() == 0 && !passes_through(state) && gpu::add_device(&state->closed, 0) == 0) {
    reinterpret_cast<u32*>(state + 1)[gpu::block_in_grid()] = gpu::unit_id() + 1;
    const gpu::Deadline deadline(deadline_ticks);
    if (gpu::add_device(&state->arrived, 1) == 0) {
      wait_for_arrivals(state, quiet_ticks, nap_ns, deadline);
      gpu::add_device(&state->closed, 1);
    }
    while (gpu::load_device(&state->closed) == 0) {
      if (deadline.passed()) {
        state->timed_out = 1;
        gpu::add_device(&state->closed, 1);
      }
      gpu::sleep(nap_ns);
    }
  }
  // Every wave keeps its slot until the block leaves.
  __syncthreads();
}

extern "C" __global__ void count_light(Residency* state, u64 quiet_ticks, u64 deadline_ticks, u32 nap_ns) {
  take_part(state, quiet_ticks, deadline_ticks, nap_ns);
}
GPU_EMULATED_REGISTERS(count_light, 16)

// Keeps values in registers across the wait. They are all zero, which the compiler cannot know.
extern "C" __global__ void __launch_bounds__(256)
    count_heavy(Residency* state, u64 quiet_ticks, u64 deadline_ticks, u32 nap_ns) {
  constexpr u32 count = 100;
  u32 held[count];
#pragma unroll
  for (u32 i = 0; i < count; i++) held[i] = state->filler[threadIdx.x % 2 + i];
  take_part(state, quiet_ticks, deadline_ticks, nap_ns);
  const u32 factor = state->filler[127];
  u32 sum = 0;
#pragma unroll
  for (u32 i = 0; i < count; i++) sum = sum * factor + held[i];
  if (sum != 0) state->filler[threadIdx.x % 128] = sum;
}
GPU_EMULATED_REGISTERS(count_heavy, 128)

// The kernels below are only asked about, and never run.

extern "C" __global__ void with_static_shared(u32* words) {
  __shared__ u32 tile[1024];
  tile[words[threadIdx.x]] = threadIdx.x;
  __syncthreads();
  words[threadIdx.x] = tile[threadIdx.x];
}

#if GPU_HAS_CLUSTERS
#if defined(__AMDGCN__) && !defined(__cluster_dims__)
#define __cluster_dims__(...) __attribute__((cluster_dims(__VA_ARGS__)))
#endif
extern "C" __global__ void __cluster_dims__(2, 1, 1) in_pairs() {}
#endif
