// Asks the CUDA toolkit's calculator. Each input line is a device and a launch; each output line has
// the blocks per SM and the best block size.
#include <cuda_occupancy.h>

#include <iostream>

int main() {
  cudaOccDeviceProp device;
  cudaOccFuncAttributes kernel;
  cudaOccDeviceState state;
  int block = 0;
  size_t dynamic = 0;
  while (std::cin >> device.computeMajor >> device.computeMinor >> device.maxThreadsPerMultiprocessor >>
         device.sharedMemPerMultiprocessor >> kernel.numRegs >> kernel.sharedSizeBytes >>
         kernel.numBlockBarriers >> state.carveoutConfig >> block >> dynamic) {
    device.maxThreadsPerBlock = kernel.maxThreadsPerBlock = 1024;
    device.regsPerBlock = device.regsPerMultiprocessor = 65536;
    device.warpSize = 32;
    device.numSms = 1;
    device.sharedMemPerBlock = 49152;
    device.reservedSharedMemPerBlock = device.computeMajor >= 8 ? 1024 : 0;
    device.sharedMemPerBlockOptin = device.sharedMemPerMultiprocessor - device.reservedSharedMemPerBlock;
    kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
    kernel.maxDynamicSharedSizeBytes = device.sharedMemPerBlockOptin - kernel.sharedSizeBytes;
    cudaOccResult result;
    int grid = 0;
    int best = 0;
    if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, block, dynamic) ||
        cudaOccMaxPotentialOccupancyBlockSize(&grid, &best, &device, &kernel, &state, dynamic)) {
      return 1;
    }
    std::cout << result.activeBlocksPerMultiprocessor << ' ' << best << '\n';
  }
}
