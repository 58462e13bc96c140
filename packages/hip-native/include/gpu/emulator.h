// The prelude for the emulator, over the built-ins of its compiler. Include <gpu/prelude.h>, not this.
#pragma once

#define GPU_HAS_CLUSTERS 1

namespace gpu {

inline u32 unit_id() { return __emulator_unit_id(); }
inline u64 clock() { return __emulator_clock(); }
inline u64 cycles() { return __emulator_clock(); }
__forceinline__ void sleep(u32 ns) { __emulator_sleep(ns); }
inline u32 cluster_id() { return __emulator_cluster_id(); }

inline u32 load_device(const u32* at) { return __emulator_poll(at); }
inline void store_device(u32* at, u32 flag_word) { atomicExch(at, flag_word); }
inline u32 add_device(u32* at, u32 amount) { return atomicAdd(at, amount); }
inline u32 load_system(const u32* at) { return load_device(at); }
inline void store_system(u32* at, u32 flag_word) { store_device(at, flag_word); }

}  // namespace gpu
