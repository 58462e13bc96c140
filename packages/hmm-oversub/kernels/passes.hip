// Fills, updates and verifies a working set, 16 bytes at a time. src/worker/kernels.ts launches these.
#include <gpu/prelude.h>

using gpu::u32;
using gpu::u64;

constexpr u32 kBlock = 256;
// Neighbouring threads take a run of 512 bytes together. Strided and random walks move whole runs.
constexpr u32 kRun = 32;
// They go on through this many neighbouring steps, and their block through a tile of such stretches.
constexpr u32 kStretch = kRun * 64;
constexpr u32 kTile = kBlock / kRun * kStretch;
constexpr u64 kNowhere = ~0ull;

template <class T>
struct alignas(16) Vector {
  T x, y, z, w;
};

enum Order : u32 { kSequential, kStrided, kRandom };

// Steps `begin` to `end` of a walk over memory whose first `head_count` vectors lie apart from the rest.
struct Walk {
  u64 head_count;
  u64 position;  // Of the memory's first vector in the whole working set.
  u64 begin, end;
  u32 order, runs;
  u32 a, b;  // Strided: the rows, and the stride in runs. Random: a mask of low bits, and half their number.
};

struct WordCounts {
  u64 examined, bad, first_bad;
};

// Both orders permute a range that may be larger than the memory; steps beyond it do nothing.
__device__ inline u64 permuted(const Walk walk, u64 step) {
  u32 run = u32(step / kRun);
  if (walk.order == kStrided) {
    run = run % walk.a * walk.b + run / walk.a;
  } else {
    run = (run * 0x9e3779b1u + 1) & walk.a;
    run = ((run ^ run >> walk.b) * 0x85ebca6bu) & walk.a;
    run = ((run ^ run >> walk.b) * 0xc2b2ae35u) & walk.a;
    run ^= run >> walk.b;
  }
  return run < walk.runs ? u64(run) * kRun + step % kRun : kNowhere;
}

template <class T, class Visit>
__device__ inline void each_vector(Vector<T>* head, Vector<T>* tail, const Walk walk, Visit visit) {
  const auto take = [&](u64 step) {
    const u64 at = walk.order == kSequential ? step : permuted(walk, step);
    if (at == kNowhere) return;
    visit(at < walk.head_count ? head[at] : tail[at - walk.head_count], walk.position + at);
  };
  const u32 first = threadIdx.x / kRun * kStretch + threadIdx.x % kRun;
  for (u64 tile = walk.begin + u64(blockIdx.x) * kTile; tile < walk.end; tile += u64(gridDim.x) * kTile) {
    const u64 end = tile + first + kStretch < walk.end ? tile + first + kStretch : walk.end;
    u64 step = tile + first;
    for (; step + 3 * kRun < end; step += 4 * kRun) {
      take(step);
      take(step + kRun);
      take(step + 2 * kRun);
      take(step + 3 * kRun);
    }
    for (; step < end; step += kRun) take(step);
  }
}

// What a vector holds: its first value, which `seed` and `position` decide, times `scale` plus `shift`.
__device__ inline Vector<u32> value_at(u64 position, u32 seed, u32 scale, u32 shift) {
  u32 hash = u32(position) * 0x9e3779b1u + seed;
  hash = (hash ^ hash >> 16) * 0x85ebca6bu + u32(position >> 32);
  hash = (hash ^ hash >> 13) * 0xc2b2ae35u;
  hash ^= hash >> 16;
  const u32 first = hash * scale + shift, gap = 0x27d4eb2fu * scale;
  return {first, first + gap, first + 2 * gap, first + 3 * gap};
}

extern "C" __global__ void __launch_bounds__(kBlock)
    fill(Vector<u32>* head, Vector<u32>* tail, Walk walk, u32 seed) {
  each_vector(head, tail, walk, [=](Vector<u32>& at, u64 position) { at = value_at(position, seed, 1, 0); });
}

// An odd `scale` loses no bit, so a word that is once wrong stays wrong.
extern "C" __global__ void __launch_bounds__(kBlock)
    advance(Vector<u32>* head, Vector<u32>* tail, Walk walk, u32 scale, u32 shift) {
  each_vector(head, tail, walk, [=](Vector<u32>& at, u64) {
    const Vector<u32> v = at;
    at = {v.x * scale + shift, v.y * scale + shift, v.z * scale + shift, v.w * scale + shift};
  });
}

extern "C" __global__ void __launch_bounds__(kBlock)
    add(Vector<float>* head, Vector<float>* tail, Walk walk, float amount) {
  each_vector(head, tail, walk, [=](Vector<float>& at, u64) {
    const Vector<float> v = at;
    at = {v.x + amount, v.y + amount, v.z + amount, v.w + amount};
  });
}

__device__ inline void merge(WordCounts& into, const WordCounts& from) {
  into.examined += from.examined;
  into.bad += from.bad;
  if (from.bad && (into.bad == from.bad || from.first_bad < into.first_bad)) into.first_bad = from.first_bad;
}

// Adds to this block's tally, in words. Launches that share `tallies` must not overlap.
extern "C" __global__ void __launch_bounds__(kBlock)
    verify(Vector<u32>* head, Vector<u32>* tail, Walk walk, u32 seed, u32 scale, u32 shift,
           WordCounts* tallies) {
  __shared__ WordCounts of_thread[kBlock];
  WordCounts mine = {0, 0, 0};
  each_vector(head, tail, walk, [&](Vector<u32>& at, u64 position) {
    const Vector<u32> seen = at, due = value_at(position, seed, scale, shift);
    const bool x = seen.x != due.x, y = seen.y != due.y, z = seen.z != due.z, w = seen.w != due.w;
    mine.examined += 4;
    if (x || y || z || w) merge(mine, {0, u64(x + y + z + w), position * 4 + (x ? 0 : y ? 1 : z ? 2 : 3)});
  });
  of_thread[threadIdx.x] = mine;
  __syncthreads();
  if (threadIdx.x != 0) return;
  WordCounts sum = tallies[blockIdx.x];
  for (u32 thread = 0; thread < kBlock; ++thread) merge(sum, of_thread[thread]);
  tallies[blockIdx.x] = sum;
}
