// Writes patterns to device memory, and reads them back. A block takes 16 KiB, and the grid is exact.
#include <gpu/prelude.h>

using gpu::u32;
using gpu::u64;

constexpr u32 block_threads = 256;
constexpr u32 pairs_per_thread = 4;

struct alignas(16) Pair {
  u64 low, high;
};

// A factor of 0 gives the same word everywhere, and an odd one gives each offset a word of its own.
struct Pattern {
  u64 factor, mask;
  __device__ Pair at(u64 offset) const { return {offset * factor ^ mask, (offset + 8) * factor ^ mask}; }
};

struct Pass {
  u64 base;  // The offset of this buffer in all the memory that is tested.
  Pattern expected, next;
  u64 number, downwards;
};

constexpr u64 kept_errors = 256;
// Counting every word of memory that is all wrong would take minutes.
constexpr u64 counted_errors = 1 << 20;

// All zeros at first, which is why the least offset is kept inverted.
struct Errors {
  u64 count, bits, inverted_least, greatest;
  struct {
    u64 pass, offset, expected, seen;
  } kept[kept_errors];
};

__device__ __noinline__ void note_error(Errors* errors, u64 pass, u64 offset, u64 expected, u64 seen) {
  if (seen == expected || *static_cast<volatile u64*>(&errors->count) >= counted_errors) return;
  const u64 nth = atomicAdd(&errors->count, 1ull);
  atomicOr(&errors->bits, seen ^ expected);
  atomicMax(&errors->inverted_least, ~offset);
  atomicMax(&errors->greatest, offset);
  if (nth < kept_errors) errors->kept[nth] = {pass, offset, expected, seen};
}

template <bool reads, bool writes>
__device__ inline void sweep(Pair* memory, Errors* errors, const Pass& pass) {
  const u64 block = pass.downwards ? gridDim.x - 1 - blockIdx.x : blockIdx.x;
  const u64 first = block * block_threads * pairs_per_thread + threadIdx.x;
  const auto index = [&](u32 nth) { return first + nth * block_threads; };
  const auto offset = [&](u32 nth) { return pass.base + index(nth) * sizeof(Pair); };
  // The reads are all checked before any write, which is slow while a read of the same line is under way.
  if constexpr (reads) {
    Pair seen[pairs_per_thread];
#pragma unroll
    for (u32 nth = 0; nth < pairs_per_thread; nth++) seen[nth] = memory[index(nth)];
#pragma unroll
    for (u32 nth = 0; nth < pairs_per_thread; nth++) {
      const Pair expected = pass.expected.at(offset(nth));
      if (((seen[nth].low ^ expected.low) | (seen[nth].high ^ expected.high)) == 0) continue;
      note_error(errors, pass.number, offset(nth), expected.low, seen[nth].low);
      note_error(errors, pass.number, offset(nth) + 8, expected.high, seen[nth].high);
    }
  }
  if constexpr (writes) {
#pragma unroll
    for (u32 nth = 0; nth < pairs_per_thread; nth++) memory[index(nth)] = pass.next.at(offset(nth));
  }
}

extern "C" __global__ void __launch_bounds__(block_threads)
    write_pattern(Pair* memory, Errors* errors, Pass pass) {
  sweep<false, true>(memory, errors, pass);
}

extern "C" __global__ void __launch_bounds__(block_threads)
    read_pattern(Pair* memory, Errors* errors, Pass pass) {
  sweep<true, false>(memory, errors, pass);
}

extern "C" __global__ void __launch_bounds__(block_threads)
    replace_pattern(Pair* memory, Errors* errors, Pass pass) {
  sweep<true, true>(memory, errors, pass);
}
