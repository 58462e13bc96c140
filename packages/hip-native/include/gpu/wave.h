// Shuffles and votes among the lanes of a wave. Every lane that has not ended must make the same call.
// Include <gpu/prelude.h>, not this.
#pragma once

namespace gpu {

#if defined(__GFX9__)
constexpr u32 wave_size = 64;
#else
constexpr u32 wave_size = 32;
#endif

#if defined(__AMDGCN__)

namespace amd {

// No macro tells of -mwavefrontsize64, under which RDNA would shuffle each half of a wave apart.
__device__ inline void require_usual_waves() {
  if (__builtin_amdgcn_wavefrontsize() != wave_size) __builtin_trap();
}

}  // namespace amd

__device__ inline u32 lane_id() {
  amd::require_usual_waves();
  return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
}

__device__ inline u64 ballot(bool vote) {
  amd::require_usual_waves();
#if defined(__GFX9__)
  return __builtin_amdgcn_ballot_w64(vote);
#else
  return __builtin_amdgcn_ballot_w32(vote);
#endif
}

__device__ inline void sync_wave() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

#define GPU_SHUFFLE_WORD(intrinsic, if_too_large, source) \
  __builtin_amdgcn_ds_bpermute((source) << 2, its_word)

#else

#if defined(__GPU_EMULATOR__)
inline u32 lane_id() { return __lane_id(); }
#else
__device__ inline u32 lane_id() {
  u32 own_lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(own_lane));
  return own_lane;
}
#endif

__device__ inline u64 ballot(bool vote) { return __ballot_sync(~0u, vote); }
__device__ inline void sync_wave() { __syncwarp(); }

// NVIDIA reads only five bits of the operand, and so would take a distance of 33 for one of 1.
#define GPU_SHUFFLE_WORD(intrinsic, if_too_large, source) \
  intrinsic(~0u, its_word, operand < wave_size ? operand : (if_too_large), section)

#endif

__device__ inline bool any(bool vote) { return ballot(vote) != 0; }
__device__ inline bool all(bool vote) { return ballot(!vote) == 0; }

// A shuffle moves a value of any plain type, word by word. `section` is a power of two that cuts the wave
// into parts, and a lane whose source lies beyond its part keeps its own value.
#define GPU_SHUFFLE(function, intrinsic, if_too_large, source)                                    \
  template <class Moved>                                                                          \
  __device__ inline Moved function(Moved moved, u32 operand, u32 section = wave_size) {           \
    u32 its_words[(sizeof(Moved) + 3) / 4] = {};                                                  \
    GPU_COPY_BYTES(its_words, &moved, sizeof(Moved));                                             \
    for (u32& its_word : its_words) its_word = GPU_SHUFFLE_WORD(intrinsic, if_too_large, source); \
    GPU_COPY_BYTES(static_cast<void*>(&moved), its_words, sizeof(Moved));                         \
    return moved;                                                                                 \
  }

GPU_SHUFFLE(shuffle, __shfl_sync, operand, (lane_id() & ~(section - 1)) | (operand & (section - 1)))
GPU_SHUFFLE(shuffle_up, __shfl_up_sync, 0, lane_id() - (operand <= lane_id() % section ? operand : 0))
GPU_SHUFFLE(shuffle_down, __shfl_down_sync, 0,
            lane_id() + (operand < section - lane_id() % section ? operand : 0))
GPU_SHUFFLE(shuffle_xor, __shfl_xor_sync, 0,
            lane_id() ^ ((lane_id() ^ operand) <= (lane_id() | (section - 1)) ? operand : 0))

#undef GPU_SHUFFLE
#undef GPU_SHUFFLE_WORD

}  // namespace gpu
