// Has one block on each unit do the same work, and notes what it computed and how long it took.
#include <gpu/prelude.h>

#include "work.h"

// What a block did. It stays zero for a block that did no work.
struct Record {
  u32 worked, unit, last_unit, digest;
  u64 cycles, ticks;
};

// The first block to find 0 in its unit's claim does the work. One that finds this bit leaves at once. Any
// other stays for a moment, so that the blocks behind it must go to other units.
constexpr u32 pass_through = 1u << 31;

struct Job {
  u32 seed, rounds, shared_words;
  u32 claim_count;  // The claims are by unit id, and the count of blocks that have arrived follows them.
  u32 stay_ticks, settle_ticks;
};

__device__ inline bool claim_unit(u32* claims, const Job& job, u32 unit) {
  const u32 claim = unit < job.claim_count ? gpu::add_device(claims + unit, 1) : pass_through;
  u32* arrived = claims + job.claim_count;
  gpu::add_device(arrived, 1);
  if (claim & pass_through) return false;
  // A block that works waits longer, so that others do not come and go on its unit while it is timed.
  const gpu::Deadline deadline(claim == 0 ? job.settle_ticks : job.stay_ticks);
  do {
    gpu::sleep(500);
  } while (gpu::load_device(arrived) < gridDim.x && !deadline.passed());
  return claim == 0;
}

template <class Work>
__device__ inline void once_on_each_unit(Record* records, u32* claims, const Job& job, Work work) {
  __shared__ bool works;
  Record* record = records + blockIdx.x;
  const u32 unit = gpu::unit_id();
  if (threadIdx.x == 0) works = claim_unit(claims, job, unit);
  __syncthreads();
  if (!works) return;
  u64 first_tick = 0, first_cycle = 0;
  if (threadIdx.x == 0) {
    first_tick = gpu::clock();
    first_cycle = gpu::cycles();
  }
  __syncthreads();
  atomicAdd(&record->digest, work());
  __syncthreads();
  if (threadIdx.x != 0) return;
  record->cycles = gpu::cycles() - first_cycle;
  record->ticks = gpu::clock() - first_tick;
  record->unit = unit;
  record->last_unit = gpu::unit_id();
  record->worked = 1;
}

template <Format format>
__device__ inline u32 matrix_if_any(const Job& job) {
  if constexpr (Tile<format>::k > 0) return matrix<Tile<format>>(job.seed, job.rounds);
  return 0;
}

#define WORK(name, digest)                                                                                  \
  extern "C" __global__ void __launch_bounds__(block_threads) name(Record* records, u32* claims, Job job) { \
    once_on_each_unit(records, claims, job, [&] { return digest; });                                        \
  }

WORK(fp32, arithmetic<Fp32>(job.seed, job.rounds))
WORK(fp64, arithmetic<Fp64>(job.seed, job.rounds))
WORK(int32, arithmetic<Int32>(job.seed, job.rounds))
WORK(shared, shared_memory(job.seed, job.rounds, job.shared_words))
WORK(matrix_fp16, matrix_if_any<Format::fp16>(job))
WORK(matrix_bf16, matrix_if_any<Format::bf16>(job))
WORK(matrix_tf32, matrix_if_any<Format::tf32>(job))
WORK(matrix_fp32, matrix_if_any<Format::fp32>(job))
WORK(matrix_fp64, matrix_if_any<Format::fp64>(job))
WORK(matrix_fp8, matrix_if_any<Format::fp8>(job))
WORK(matrix_int8, matrix_if_any<Format::int8>(job))

// Writes m, n and k for each format in turn, or zeros where the target lacks it.
template <u32 nth = 0>
__device__ inline void write_shapes(u32* shapes) {
  using T = Tile<Format(nth)>;
  shapes[3 * nth] = T::m;
  shapes[3 * nth + 1] = T::n;
  shapes[3 * nth + 2] = T::k;
  if constexpr (Format(nth) != Format::int8) write_shapes<nth + 1>(shapes);
}

extern "C" __global__ void matrix_shapes(u32* shapes) { write_shapes(shapes); }

// Keeps looking at the clock, and writes the longest time between two looks. Another process's turn is a long
// one.
extern "C" __global__ void longest_pause(u64* longest, u64 ticks) {
  u64 pause = 0, last = gpu::clock();
  for (const u64 end = last + ticks; last < end;) {
    gpu::sleep(2000);
    const u64 now = gpu::clock();
    if (now - last > pause) pause = now - last;
    last = now;
  }
  *longest = pause;
}
