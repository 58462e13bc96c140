// The prelude for NVIDIA, from sm_70. Include <gpu/prelude.h>, not this.
#pragma once

#if __CUDA_ARCH__ >= 900
#define GPU_HAS_CLUSTERS 1
#else
#define GPU_HAS_CLUSTERS 0
#endif

namespace gpu {

__device__ inline u32 unit_id() {
  u32 id;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(id));
  return id;
}

__device__ inline u64 clock() {
  u64 ns;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(ns)::"memory");
  return ns;
}

__device__ inline u64 cycles() {
  u64 counted;
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(counted)::"memory");
  return counted;
}

__device__ inline void sleep(u32 ns) { __nanosleep(ns); }

__device__ inline u32 load_device(const u32* at) {
  u32 flag_word;
  asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(flag_word) : "l"(at) : "memory");
  return flag_word;
}

__device__ inline void store_device(u32* at, u32 flag_word) {
  asm volatile("st.release.gpu.u32 [%0], %1;" ::"l"(at), "r"(flag_word) : "memory");
}

__device__ inline u32 add_device(u32* at, u32 amount) {
  u32 before;
  asm volatile("atom.add.acq_rel.gpu.u32 %0, [%1], %2;" : "=r"(before) : "l"(at), "r"(amount) : "memory");
  return before;
}

__device__ inline u32 load_system(const u32* at) {
  u32 flag_word;
  asm volatile("ld.acquire.sys.u32 %0, [%1];" : "=r"(flag_word) : "l"(at) : "memory");
  return flag_word;
}

__device__ inline void store_system(u32* at, u32 flag_word) {
  asm volatile("st.release.sys.u32 [%0], %1;" ::"l"(at), "r"(flag_word) : "memory");
}

#if GPU_HAS_CLUSTERS
__device__ inline u32 cluster_id() {
  u32 x, y, z, clusters_x, clusters_y;
  asm("mov.u32 %0, %%clusterid.x;" : "=r"(x));
  asm("mov.u32 %0, %%clusterid.y;" : "=r"(y));
  asm("mov.u32 %0, %%clusterid.z;" : "=r"(z));
  asm("mov.u32 %0, %%nclusterid.x;" : "=r"(clusters_x));
  asm("mov.u32 %0, %%nclusterid.y;" : "=r"(clusters_y));
  return x + clusters_x * (y + clusters_y * z);
}
#endif

}  // namespace gpu
