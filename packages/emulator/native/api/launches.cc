// The calls that launch kernels.
#include <signal.h>
#include <sys/prctl.h>

#include "api/launch_config.h"
#include "api/occupancy.h"
#include "api/runtime.h"
#include "schedule/launch.h"

namespace emulator {
namespace {

// `bad_shape` is there because HIP's calls differ in what they return for one.
void validate_launch(const Kernel& kernel, const Shape& shape, const Stream& stream, Status bad_shape) {
  const int device = stream.device->index;
  const uint64_t threads = volume(shape.block);
  const uint64_t blocks = volume(shape.grid);
  require(blocks > 0 && threads > 0 && threads <= kThreadsPerBlock, bad_shape);
  // An AMD dispatch counts threads, in 32 bits for each dimension.
  require(std::max({uint64_t{shape.grid.x} * shape.block.x, uint64_t{shape.grid.y} * shape.block.y,
                    uint64_t{shape.grid.z} * shape.block.z}) <= UINT32_MAX,
          bad_shape);
  const Resources needs = kernel.needs(threads, shape.dynamic_shared);
  // HIP leaves static shared memory out of this, so a block that fits no unit is accepted and never runs.
  require(shape.dynamic_shared <= kSharedPerUnit);
  require(threads <= kernel.max_block_size(), Status::kLaunchFailure);

  const uint64_t cluster = volume(shape.cluster);
  require(cluster > 0, Status::kInvalidConfiguration);
  require(divides(shape.cluster, shape.grid) && cluster <= largest_cluster(device) &&
              (cluster == 1 || clusters_in(stream.unit_mask, needs, cluster) > 0),
          Status::kInvalidClusterSize);

  if (!shape.cooperative) return;
  require(!broken(Fault::kNoCooperativeLaunch, device), Status::kLaunchFailure);
  require(blocks <= claimed_blocks_per_unit(needs, device) * model().units() ||
              broken(Fault::kAcceptOversizedGrid, device),
          Status::kCooperativeTooLarge);
}

// The allocations that any aligned word of the arguments points into.
std::vector<std::shared_ptr<Allocation>> allocations_used(const Runtime& state, const Launch& launch) {
  std::vector<std::shared_ptr<Allocation>> used;
  const auto& info = launch.kernel.info;
  if (info.parameter_count == 0) return used;
  const auto last = info.parameters[info.parameter_count - 1];
  for (size_t offset = 0; offset + sizeof(void*) <= last.offset + last.size; offset += sizeof(void*)) {
    const void* pointer;
    memcpy(&pointer, launch.arguments() + offset, sizeof pointer);
    const auto allocation = state.allocation_at(pointer);
    if (allocation && !std::count(used.begin(), used.end(), allocation)) used.push_back(allocation);
  }
  return used;
}

void crash_without_core_dump() {
  prctl(PR_SET_DUMPABLE, 0);
  signal(SIGSEGV, SIG_DFL);
  raise(SIGSEGV);
}

void submit_launch(Runtime& state, Handle handle, Shape shape, Handle stream_handle, void** parameters,
                   Status bad_shape) {
  const Function& function = state.functions.get(handle);
  const auto& stream = state.stream(stream_handle);
  require(function.device == stream->device->index, Status::kInvalidDevice);
  // As in HIP, the kernel's own cluster size wins.
  if (volume(function.kernel->info.cluster) > 1) shape.cluster = function.kernel->info.cluster;
  validate_launch(*function.kernel, shape, *stream, bad_shape);
  if (broken(Fault::kCrash, function.device)) crash_without_core_dump();

  auto launch = std::make_unique<Launch>(function.module, *function.kernel, shape, parameters);
  if (Corruption::wanted(function.device)) {
    launch->corruption.emplace(function.device, allocations_used(state, *launch), shape.cooperative);
  }
  // HIP sends the cooperative launches of all streams through one queue.
  Context& context = state.context_of(*stream);
  const bool serialized = shape.cooperative && !broken(Fault::kConcurrentCooperative, function.device);
  launch->first_die = serialized ? context.cooperative_first_die() : stream->queue->first_die;
  if (serialized) launch->after.push_back(context.last_cooperative);
  const Point done = context.submit(stream, std::move(launch));
  if (serialized) context.last_cooperative = done;
}

}  // namespace

EXPORT Status hipModuleLaunchKernel(Handle function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                    unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared,
                                    Handle stream, void** parameters, void** extra) {
  return enter(__func__, [&](Runtime& state) {
    require(!extra, Status::kNotSupported);
    const Shape shape{{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, {1, 1, 1}, shared, false};
    submit_launch(state, function, shape, stream, parameters, Status::kInvalidValue);
  });
}

EXPORT Status hipModuleLaunchCooperativeKernel(Handle function, unsigned grid_x, unsigned grid_y,
                                               unsigned grid_z, unsigned block_x, unsigned block_y,
                                               unsigned block_z, unsigned shared, Handle stream,
                                               void** parameters) {
  return enter(__func__, [&](Runtime& state) {
    const Shape shape{{grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, {1, 1, 1}, shared, true};
    submit_launch(state, function, shape, stream, parameters, Status::kInvalidValue);
  });
}

EXPORT Status hipDrvLaunchKernelEx(const void* from, Handle function, void** parameters, void** extra) {
  return enter(__func__, [&](Runtime& state) {
    require(!extra, Status::kNotSupported);
    const auto config = LaunchConfig::read(from);
    // HIP drops the cluster size of a cooperative launch.
    const auto cluster = config.cooperative() ? std::nullopt : config.cluster();
    const Shape shape{config.grid, config.block, cluster.value_or(Triple{1, 1, 1}),
                      static_cast<uint32_t>(config.dynamic_shared), config.cooperative()};
    submit_launch(state, function, shape, config.stream, parameters, Status::kInvalidConfiguration);
  });
}

}  // namespace emulator
