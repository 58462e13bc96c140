// The occupancy queries.
#include "api/occupancy.h"

#include "api/launch_config.h"
#include "api/runtime.h"

namespace emulator {
namespace {

// The size comes from the query or from the kernel, and if from both they must agree.
uint64_t queried_cluster_size(const Kernel& kernel, const LaunchConfig& config, int device) {
  const Triple required = kernel.info.cluster;
  const Triple shape = config.cluster().value_or(required);
  const bool agrees = volume(required) == 0 || memcmp(&shape, &required, sizeof shape) == 0;
  if (agrees && divides(shape, config.grid) && volume(shape) <= largest_cluster(device)) return volume(shape);
  require(broken(Fault::kAcceptBadCluster, device), Status::kInvalidClusterSize);
  return 1;
}

Resources queried_block(const Kernel& kernel, const LaunchConfig& config) {
  const uint64_t threads = volume(config.block);
  require(threads > 0 && threads <= kThreadsPerBlock);
  return kernel.needs(threads, config.dynamic_shared);
}

}  // namespace

EXPORT Status hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Handle function, int block_size,
                                                                 size_t dynamic_shared) {
  return enter(__func__, [&](Runtime& state) {
    const Function& queried = state.functions.get(function, Status::kInvalidValue);
    const Kernel& kernel = *queried.kernel;
    require(block_size > 0);
    const bool allowed = uint32_t(block_size) <= kThreadsPerBlock;
    out(blocks) =
        allowed ? claimed_blocks_per_unit(kernel.needs(block_size, dynamic_shared), queried.device) : 0;
  });
}

// The largest block that keeps the most threads resident. As in HIP, launch bounds do not count.
EXPORT Status hipModuleOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, Handle function,
                                                      size_t dynamic_shared, int limit) {
  return enter(__func__, [&](Runtime& state) {
    const Function& queried = state.functions.get(function, Status::kInvalidValue);
    const Kernel& kernel = *queried.kernel;
    const uint32_t largest = std::min<uint32_t>(kThreadsPerBlock, limit > 0 ? limit : INT32_MAX);
    uint64_t most_threads = out(grid_size) = out(block_size) = 0;
    for (uint32_t size = largest; size > 0; size = (size - 1) / kWaveSize * kWaveSize) {
      const uint64_t blocks = claimed_blocks_per_unit(kernel.needs(size, dynamic_shared), queried.device);
      if (blocks * size <= most_threads) continue;
      most_threads = blocks * size;
      *grid_size = blocks * model().units();
      *block_size = size;
    }
  });
}

EXPORT Status hipOccupancyMaxActiveClusters(int* clusters, Handle stub, const void* query) {
  return enter(__func__, [&](Runtime& state) {
    const Kernel& kernel = *state.stubs.get(stub, Status::kInvalidDeviceFunction).kernel;
    const auto config = LaunchConfig::read(query);
    const uint64_t size = queried_cluster_size(kernel, config, state.current_device);
    const uint64_t fitting = clusters_in(model().all_units(), queried_block(kernel, config), size);
    out(clusters) = fitting + (fitting > 0 && broken(Fault::kOverreportClusters, state.current_device));
  });
}

EXPORT Status hipOccupancyMaxPotentialClusterSize(int* size, Handle stub, const void* query) {
  return enter(__func__, [&](Runtime& state) {
    out(size) = 0;
    const Kernel& kernel = *state.stubs.get(stub, Status::kInvalidDeviceFunction).kernel;
    const Resources block = queried_block(kernel, LaunchConfig::read(query));
    for (uint32_t group : model().groups) {
      *size = std::max<int>(*size, std::min(largest_cluster(state.current_device), blocks_in(group, block)));
    }
  });
}

}  // namespace emulator
