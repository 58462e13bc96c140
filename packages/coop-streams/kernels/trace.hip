// The kernels that a scenario is made of. Each ends by the device's clock, and none meets a grid barrier.
#include <gpu/prelude.h>

using gpu::u32;
using gpu::u64;

constexpr u32 moved = 1u << 31;

struct Record {
  u64 start, end;
  u32 unit;         // With `moved` set if the block ended on another unit than it started on.
  u32 longest_gap;  // Between two looks at the clock, in ticks. A long one means that the block was set
                    // aside.
};

struct Opening {
  u64 time;
  u64 forced;  // The deadline opened the gate, not the host.
};

// Holds its stream until the host has queued a whole run. It has ended by the time that any of the run
// starts.
extern "C" __global__ void gate(const u32* key, u32 run, u64 deadline_ticks, Opening* opening) {
  const gpu::Deadline deadline(deadline_ticks);
  while (gpu::load_system(key) != run && !deadline.passed()) gpu::sleep(5000);
  opening->forced = gpu::load_system(key) != run;
  opening->time = gpu::clock();
}

__device__ inline u64 stay_until(u64 start, u64 end, u32 nap_ns, float ns_per_tick, Record* record) {
  const u32 unit = gpu::unit_id();
  u64 now = start;
  u64 longest_gap = 0;
  while (now < end) {
    // A sleep may last twice as long as was asked.
    const float half_of_rest = float(end - now) * ns_per_tick / 2;
    gpu::sleep(half_of_rest < float(nap_ns) ? u32(half_of_rest) + 100 : nap_ns);
    const u64 before = now;
    now = gpu::clock();
    if (now - before > longest_gap) longest_gap = now - before;
  }
  *record = {start, now, gpu::unit_id() == unit ? unit : unit | moved,
             longest_gap < ~0u ? u32(longest_gap) : ~0u};
  return now;
}

// Every block stays for a fixed time from its own start.
extern "C" __global__ void timed_blocks(Record* records, u64* launch_end, u64 ticks, u32 nap_ns,
                                        float ns_per_tick) {
  if (threadIdx.x == 0) {
    const u64 start = gpu::clock();
    atomicMax(launch_end, stay_until(start, start + ticks, nap_ns, ns_per_tick, records + blockIdx.x));
  }
  // Every wave keeps its slot until the block leaves.
  __syncthreads();
}

// Holds its stream until `ticks` after the gate and the launches in `awaited`, however late it got its own
// slot.
extern "C" __global__ void delay(Record* record, const Opening* opening, const u64* launch_ends,
                                 const u32* awaited, u32 count, u64 ticks, u32 nap_ns, float ns_per_tick) {
  const u64 start = gpu::clock();
  u64 free_at = opening->time;
  for (u32 i = 0; i < count; i++) {
    if (launch_ends[awaited[i]] > free_at) free_at = launch_ends[awaited[i]];
  }
  // Those times may come from another die's clock. One that is ahead of ours must not lengthen the stay.
  if (free_at > start) free_at = start;
  stay_until(start, free_at + ticks, nap_ns, ns_per_tick, record);
}

// A kernel with no work, which notes when it ran.
extern "C" __global__ void stamp(u64* times, u32 index) {
  if (blockIdx.x == 0 && threadIdx.x == 0) times[index] = gpu::clock();
}
