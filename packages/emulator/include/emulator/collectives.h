// What the threads of a block or a wave do together: barriers, votes and shuffles.
#pragma once

#include <emulator/builtins.h>

namespace __emulator {

constexpr u64 kAllLanes = 0xffffffff;

inline u32 thread_in_block() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }
inline u32 lane() { return thread_in_block() % kWaveSize; }

// Posts a value to the wave, and returns the lanes that posted theirs.
inline u32 exchange(u64 mask, u64 value) {
  __emulator_context.thread->mask = static_cast<u32>(mask);
  return static_cast<u32>(request(Request::kWaveExchange, value));
}

// A source beyond the thread's own section of `width` lanes gives its own value. One that takes no part
// gives 0, as on AMD. CUDA leaves that undefined, but the reductions of NVIDIA's own samples count on 0.
template <class T>
T shuffle(u64 mask, T value, int source_in_section, int width) {
  static_assert(sizeof(T) <= sizeof(u64), "a shuffle moves at most 8 bytes");
  u64 bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  const u32 lanes = exchange(mask, bits);
  const u32 source = lane() / width * width + source_in_section;
  if (source_in_section < width && source < kWaveSize) {
    bits = lanes >> source & 1 ? __emulator_context.wave_values[source] : 0;
    __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof(T));
  }
  return value;
}

// Combines what the lanes that take part have posted: `step(result, lane, posted)` gives the next result.
template <class Result, class Step>
Result fold(u64 mask, u64 value, Result result, Step step) {
  for (u32 lanes = exchange(mask, value); lanes; lanes &= lanes - 1) {
    const int lane = __builtin_ctz(lanes);
    result = step(result, lane, __emulator_context.wave_values[lane]);
  }
  return result;
}

}  // namespace __emulator

__EMULATOR_INLINE void __syncthreads() { __emulator::request(__emulator::Request::kBlockBarrier); }
inline int __syncthreads_count(int vote) {
  return static_cast<unsigned>(__emulator::request(__emulator::Request::kBlockBarrier, vote != 0));
}
inline int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
inline int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }

inline unsigned __lane_id() { return __emulator::lane(); }
inline unsigned __activemask() { return __emulator::exchange(__emulator::kAllLanes, 0); }
inline void __syncwarp(unsigned long long mask = __emulator::kAllLanes) { __emulator::exchange(mask, 0); }

inline unsigned __ballot_sync(unsigned long long mask, int vote) {
  return __emulator::fold(mask, vote != 0, 0u,
                          [](unsigned votes, int lane, unsigned cast) { return votes | cast << lane; });
}
inline int __any_sync(unsigned long long mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned long long mask, int vote) { return __ballot_sync(mask, !vote) == 0; }
inline int __uni_sync(unsigned long long mask, int vote) {
  return __any_sync(mask, vote) != __any_sync(mask, !vote);
}
inline unsigned long long __ballot(int vote) { return __ballot_sync(__emulator::kAllLanes, vote); }
inline int __any(int vote) { return __any_sync(__emulator::kAllLanes, vote); }
inline int __all(int vote) { return __all_sync(__emulator::kAllLanes, vote); }

template <class T>
unsigned __match_any_sync(unsigned long long mask, T value) {
  __emulator::u64 bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  return __emulator::fold(mask, bits, 0u, [=](unsigned same, int lane, __emulator::u64 posted) {
    return same | unsigned{posted == bits} << lane;
  });
}
template <class T>
unsigned __match_all_sync(unsigned long long mask, T value, int* all_same) {
  const unsigned same = __match_any_sync(mask, value);
  *all_same = same == __ballot_sync(mask, 1);
  return *all_same ? mask : 0;
}

#define __EMULATOR_REDUCTION(name, neutral, combined)                                    \
  template <class T>                                                                     \
  auto __reduce_##name##_sync(unsigned long long mask, T value) {                        \
    using Word = decltype(+value);                                                       \
    return __emulator::fold<Word>(mask, value, neutral,                                  \
                                  [](Word a, int, Word b) -> Word { return combined; }); \
  }
__EMULATOR_REDUCTION(add, 0, 0u + a + b)
__EMULATOR_REDUCTION(xor, 0, a ^ b)
__EMULATOR_REDUCTION(or, 0, a | b)
__EMULATOR_REDUCTION(and, value, (a & b))
__EMULATOR_REDUCTION(min, value, b < a ? b : a)
__EMULATOR_REDUCTION(max, value, b > a ? b : a)

// Each shuffle in CUDA's form, with a mask, and in HIP's, without.
#define __EMULATOR_SHUFFLE(name, source)                                               \
  template <class T>                                                                   \
  T name##_sync(unsigned long long mask, T value, int operand, int width = warpSize) { \
    [[maybe_unused]] const int self = __emulator::lane() % width;                      \
    return __emulator::shuffle(mask, value, source, width);                            \
  }                                                                                    \
  template <class T>                                                                   \
  T name(T value, int operand, int width = warpSize) {                                 \
    return name##_sync(__emulator::kAllLanes, value, operand, width);                  \
  }
__EMULATOR_SHUFFLE(__shfl, (operand & (width - 1)))
__EMULATOR_SHUFFLE(__shfl_up, operand > self ? self : self - operand)
__EMULATOR_SHUFFLE(__shfl_down, self + operand)
// This one may reach into an earlier section.
__EMULATOR_SHUFFLE(__shfl_xor, static_cast<int>(__emulator::lane() ^ operand % warpSize) -
                                   static_cast<int>(__emulator::lane()) + self)
