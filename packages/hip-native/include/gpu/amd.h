// The prelude for AMD, from gfx900 to gfx1250. Include <gpu/prelude.h>, not this.
#pragma once

// hiprtc has the HIP language built in, and clang takes it from ROCm's headers.
#if defined(__HIPCC_RTC__)
#elif __has_include(<hip/hip_runtime.h>)
#include <hip/hip_runtime.h>
#else
#include <gpu/amd-bare.h>
#endif

#if defined(__gfx1250__) || defined(__gfx1251__)
#define GPU_HAS_CLUSTERS 1
#else
#define GPU_HAS_CLUSTERS 0
#endif

namespace gpu {

namespace amd {

// Hardware registers, and the messages of s_sendmsg_rtn.
enum : u32 { hw_id = 4, xcc_id = 20, hw_id1 = 23 };
enum : u32 { get_realtime = 0x83, get_engine_and_die = 0x87 };

template <u32 Register, u32 Offset, u32 Width>
__device__ inline u32 read_register() {
  return __builtin_amdgcn_s_getreg((Width - 1) << 11 | Offset << 6 | Register);
}

__device__ inline u32 bits(u32 word, u32 first_bit, u32 bit_count) {
  return word >> first_bit & ((1u << bit_count) - 1);
}

}  // namespace amd

// HIP's __smid() will not do: by version, it leaves out the shader array or the die, or reads another
// register on gfx12. These ids are below 8192. On RDNA they name the WGP.
__device__ inline u32 unit_id() {
#if defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__) || defined(__gfx950__) || \
    defined(__gfx9_4_generic__)
  // Every die numbers its CUs alike.
  return amd::read_register<amd::xcc_id, 0, 4>() << 8 | amd::read_register<amd::hw_id, 8, 8>();
#elif defined(__GFX9__)
  // The CU is in bits 11:8, the shader array in 12, and the shader engine in 15:13.
  return amd::read_register<amd::hw_id, 8, 8>();
#elif defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__)
  const u32 id = amd::read_register<amd::hw_id1, 0, 32>();
  const u32 wgp_in_engine = amd::bits(id, 16, 1) << 4 | amd::bits(id, 10, 4);
#if GPU_HAS_CLUSTERS
  // These parts have several dies, and no engine in HW_ID1.
  const u32 place = __builtin_amdgcn_s_sendmsg_rtn(amd::get_engine_and_die);
  return amd::bits(place, 16, 4) << 9 | amd::bits(place, 0, 4) << 5 | wgp_in_engine;
#elif __AMDGCN_CUMODE__
  // With GPU_ENABLE_WGP_MODE=0, hiprtc compiles for CU mode and HIP counts CUs. The low 8 bits are the WGP.
  return amd::bits(id, 8, 1) << 8 | amd::bits(id, 18, 3) << 5 | wgp_in_engine;
#else
  return amd::bits(id, 18, 3) << 5 | wgp_in_engine;
#endif
#else
#error "gpu::unit_id() does not know this AMD architecture's id registers"
#endif
}

// The constant-rate counter. The cycle counter of clock64() follows the shader clock, and is each unit's own.
__device__ inline u64 clock() {
#if defined(__GFX9__) || defined(__GFX10__)
  return __builtin_amdgcn_s_memrealtime();
#else
  return __builtin_amdgcn_s_sendmsg_rtnl(amd::get_realtime);
#endif
}

__device__ inline u64 cycles() {
#if defined(__GFX11__)
  return clock();
#else
  return __builtin_readcyclecounter();
#endif
}

// s_sleep takes a constant of at most 127, in steps of 64 cycles: about 32 ns at 2 GHz.
__device__ inline void sleep(u32 ns) {
  // A wave sleeps as one, whichever lanes are active, so it must take one branch below.
  u32 left = __builtin_amdgcn_readfirstlane(ns < 1000000 ? ns : 1000000);
  for (; left > 4064; left -= 4064) __builtin_amdgcn_s_sleep(127);
  if (left > 2048) {
    __builtin_amdgcn_s_sleep(96);
  } else if (left > 512) {
    __builtin_amdgcn_s_sleep(32);
  } else {
    __builtin_amdgcn_s_sleep(8);
  }
}

__device__ inline u32 load_device(const u32* at) {
  return __hip_atomic_load(at, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT);
}

__device__ inline void store_device(u32* at, u32 flag_word) {
  __hip_atomic_store(at, flag_word, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
}

__device__ inline u32 add_device(u32* at, u32 amount) {
  return __hip_atomic_fetch_add(at, amount, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_AGENT);
}

__device__ inline u32 load_system(const u32* at) {
  return __hip_atomic_load(at, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_SYSTEM);
}

__device__ inline void store_system(u32* at, u32 flag_word) {
  __hip_atomic_store(at, flag_word, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_SYSTEM);
}

#if GPU_HAS_CLUSTERS
__device__ inline u32 cluster_id() {
  const u32 clusters_x = gridDim.x / (__builtin_amdgcn_cluster_workgroup_max_id_x() + 1);
  const u32 clusters_y = gridDim.y / (__builtin_amdgcn_cluster_workgroup_max_id_y() + 1);
  return __builtin_amdgcn_cluster_id_x() +
         clusters_x * (__builtin_amdgcn_cluster_id_y() + clusters_y * __builtin_amdgcn_cluster_id_z());
}
#endif

}  // namespace gpu
