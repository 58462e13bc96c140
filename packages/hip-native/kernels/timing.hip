// The kernels of src/timing.ts.
#include <gpu/prelude.h>

using gpu::u32;
using gpu::u64;

// Keeps its stream waiting until the host sets flags[0]. If the deadline comes first, it sets flags[1].
extern "C" __global__ void latch(u32* flags, u64 ticks) {
  for (gpu::Deadline deadline(ticks); !gpu::load_system(flags); gpu::sleep(200)) {
    if (deadline.passed()) return gpu::store_system(flags + 1, 1);
  }
}

// Pushes everything else out of the caches by reading. Writing would leave them full of dirty lines, and the
// work that is timed next would pay for writing those back.
extern "C" __global__ void flush_cache(u64* words, u64 count) {
  u64 seen = 0;
  for (u64 at = u64{blockIdx.x} * blockDim.x + threadIdx.x; at < count; at += u64{gridDim.x} * blockDim.x) {
    seen += words[at];
  }
  // The compiler drops reads whose values have no use.
  if (seen == 0x9e3779b97f4a7c15ull) words[0] = 0;
}
