// The core of the HIP language, for a clang that has neither ROCm's headers nor its device libraries.
// Include <gpu/prelude.h>, not this.
#pragma once

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(threads) __attribute__((amdgpu_flat_work_group_size(1, threads)))

namespace gpu::amd {

struct Axes {
  u32 x, y, z;
};

}  // namespace gpu::amd

#define GPU_AMD_AXES(name)                                                      \
  (gpu::amd::Axes{__builtin_amdgcn_##name##_x(), __builtin_amdgcn_##name##_y(), \
                  __builtin_amdgcn_##name##_z()})
#define threadIdx GPU_AMD_AXES(workitem_id)
#define blockIdx GPU_AMD_AXES(workgroup_id)
#define blockDim GPU_AMD_AXES(workgroup_size)
// The hardware counts a grid in threads.
#define gridDim                                                                                   \
  (gpu::amd::Axes{GPU_AMD_AXES(grid_size).x / blockDim.x, GPU_AMD_AXES(grid_size).y / blockDim.y, \
                  GPU_AMD_AXES(grid_size).z / blockDim.z})

__device__ inline void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
