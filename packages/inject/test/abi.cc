// Compiles only if native/vendor.h agrees with the vendor's headers.
#include <cuda.h>
#include <cupti.h>

#include <type_traits>

#include "vendor.h"

using namespace inject;
using cu::Address, cu::AttributeValue, cu::Handle, cu::KernelNode, cu::Resource, cu::Status;

// Two types are passed alike if both are pointers, or neither is, and they have one size.
template <typename Result, typename... Theirs, typename... Ours>
constexpr bool called_alike(Result (*)(Theirs...), int (*)(Ours...)) {
  return sizeof(Result) == sizeof(int) &&
         ((sizeof(Theirs) == sizeof(Ours) && std::is_pointer_v<Theirs> == std::is_pointer_v<Ours>) && ...);
}

#define FUNCTION(field, symbol, ...) \
  static_assert(called_alike(&symbol, static_cast<int (*)(__VA_ARGS__)>(nullptr)), #symbol);
INJECT_DRIVER_FUNCTIONS(FUNCTION)
INJECT_CUPTI_FUNCTIONS(FUNCTION)

#if CUDA_VERSION >= 12040
INJECT_PARTITION_FUNCTIONS(FUNCTION)
static_assert(sizeof(cu::Resource) == sizeof(CUdevResource));
static_assert(offsetof(cu::Resource, units) == offsetof(CUdevResource, sm.smCount));
static_assert(cu::resource_of_units == CU_DEV_RESOURCE_TYPE_SM);
static_assert(cu::green_default_stream == CU_GREEN_CTX_DEFAULT_STREAM);
#endif

// The headers turn a plain name into its current version, which must be the one that is looked up.
#define SPELLING(symbol) #symbol
#define CURRENT(field, symbol, ...) static_assert(sizeof(#symbol) == sizeof(SPELLING_OF(symbol)), #symbol);
#define SPELLING_OF(symbol) SPELLING(symbol)
INJECT_DRIVER_FUNCTIONS(CURRENT)

#define VALUE(ours, theirs) static_assert(ours == static_cast<long>(theirs), #theirs);
VALUE(cu::success, CUDA_SUCCESS)
VALUE(cu::not_ready, CUDA_ERROR_NOT_READY)
VALUE(cu::stream_non_blocking, CU_STREAM_NON_BLOCKING)
VALUE(cu::event_untimed, CU_EVENT_DISABLE_TIMING)
VALUE(cu::host_mapped, CU_MEMHOSTALLOC_DEVICEMAP)
VALUE(cu::function_local_bytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES)
VALUE(cu::function_max_dynamic_shared, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)
VALUE(cu::function_carveout, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT)
VALUE(cu::device_limits[0], CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)
VALUE(cu::device_limits[1], CU_DEVICE_ATTRIBUTE_WARP_SIZE)
VALUE(cu::device_limits[2], CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR)
VALUE(cu::device_limits[3], CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR)
VALUE(cu::device_limits[4], CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR)
VALUE(cu::device_limits[5], CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)
VALUE(cu::device_limits[6], CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)
VALUE(cu::device_limits[7], CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK)
VALUE(cu::device_limits[8], CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK)
VALUE(cu::device_limits[9], CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH)
VALUE(cu::device_major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
VALUE(cu::device_minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)
VALUE(cu::limit_stack_bytes, CU_LIMIT_STACK_SIZE)
VALUE(cu::launch_cooperative, CU_LAUNCH_ATTRIBUTE_COOPERATIVE)
VALUE(cu::launch_cluster_size, CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION)
VALUE(cu::node_kernel, CU_GRAPH_NODE_TYPE_KERNEL)
VALUE(cu::node_graph, CU_GRAPH_NODE_TYPE_GRAPH)
VALUE(cupti::success, CUPTI_SUCCESS)
VALUE(cupti::other_subscriber, CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED)
VALUE(cupti::driver_domain, CUPTI_CB_DOMAIN_DRIVER_API)
VALUE(cupti::site_enter, CUPTI_API_ENTER)
VALUE(cupti::concurrent_kernel, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL)
VALUE(cupti::flush_forced, CUPTI_ACTIVITY_FLAG_FLUSH_FORCED)
static_assert(sizeof(cu::LaunchAttribute) == sizeof(CUlaunchAttribute));
static_assert(sizeof(cu::AttributeValue) == sizeof(CUkernelNodeAttrValue));
static_assert(sizeof(cu::KernelNode) == sizeof(CUDA_KERNEL_NODE_PARAMS_v2));

#define FIELD(Ours, ours, Theirs, theirs) \
  static_assert(offsetof(Ours, ours) == offsetof(Theirs, theirs), #theirs);
#define SHAPE(Ours, Theirs)                   \
  FIELD(Ours, shape.grid, Theirs, gridDimX)   \
  FIELD(Ours, shape.block, Theirs, blockDimX) \
  FIELD(Ours, shape.shared_bytes, Theirs, sharedMemBytes)
#define LAUNCH(Theirs)                            \
  FIELD(cu::LaunchArguments, function, Theirs, f) \
  SHAPE(cu::LaunchArguments, Theirs)              \
  FIELD(cu::LaunchArguments, stream, Theirs, hStream)
#define INSTANTIATE(Theirs)                                        \
  FIELD(cu::InstantiateArguments, executable, Theirs, phGraphExec) \
  FIELD(cu::InstantiateArguments, graph, Theirs, hGraph)

FIELD(cu::LaunchAttribute, value, CUlaunchAttribute, value)
SHAPE(cu::LaunchConfig, CUlaunchConfig)
FIELD(cu::LaunchConfig, stream, CUlaunchConfig, hStream)
FIELD(cu::LaunchConfig, attributes, CUlaunchConfig, attrs)
FIELD(cu::LaunchConfig, attribute_count, CUlaunchConfig, numAttrs)
SHAPE(cu::KernelNode, CUDA_KERNEL_NODE_PARAMS_v2)
FIELD(cu::KernelNode, kernel, CUDA_KERNEL_NODE_PARAMS_v2, kern)
LAUNCH(cuLaunchKernel_params)
LAUNCH(cuLaunchKernel_ptsz_params)
LAUNCH(cuLaunchCooperativeKernel_params)
FIELD(cu::LaunchExArguments, config, cuLaunchKernelEx_params, config)
FIELD(cu::LaunchExArguments, function, cuLaunchKernelEx_params, f)
FIELD(cu::GraphLaunchArguments, executable, cuGraphLaunch_params, hGraph)
FIELD(cu::GraphLaunchArguments, stream, cuGraphLaunch_params, hStream)
INSTANTIATE(cuGraphInstantiateWithFlags_params)
INSTANTIATE(cuGraphInstantiateWithParams_params)
FIELD(cu::UpdateArguments, executable, cuGraphExecUpdate_v2_params, hGraphExec)
FIELD(cu::UpdateArguments, graph, cuGraphExecUpdate_v2_params, hGraph)
FIELD(cupti::CallbackData, site, CUpti_CallbackData, callbackSite)
FIELD(cupti::CallbackData, name, CUpti_CallbackData, functionName)
FIELD(cupti::CallbackData, arguments, CUpti_CallbackData, functionParams)
FIELD(cupti::CallbackData, result, CUpti_CallbackData, functionReturnValue)
FIELD(cupti::CallbackData, context, CUpti_CallbackData, context)
FIELD(cupti::CallbackData, correlation, CUpti_CallbackData, correlationId)

template <typename... Theirs, typename... Ours>
constexpr bool calls_back_alike(void (*)(Theirs...), void (*)(Ours...)) {
  return called_alike(static_cast<int (*)(Theirs...)>(nullptr), static_cast<int (*)(Ours...)>(nullptr));
}
static_assert(calls_back_alike(CUpti_BuffersCallbackRequestFunc{}, cupti::BufferRequest{}));
static_assert(calls_back_alike(CUpti_BuffersCallbackCompleteFunc{}, cupti::BufferDelivery{}));

template <typename Theirs>
constexpr bool starts_like_ours() {
#define KERNEL(ours, theirs)                       \
  FIELD(cupti::KernelRecord, ours, Theirs, theirs) \
  static_assert(sizeof(cupti::KernelRecord{}.ours) == sizeof(Theirs::theirs), #theirs);
#define TRIPLE(name) KERNEL(name[0], name##X) KERNEL(name[1], name##Y) KERNEL(name[2], name##Z)
  // clang-format off
  KERNEL(kind, kind) KERNEL(name, name) KERNEL(device, deviceId) KERNEL(start, start) KERNEL(end, end)
  KERNEL(correlation, correlationId) KERNEL(graph, graphId) KERNEL(registers, registersPerThread)
  KERNEL(static_shared, staticSharedMemory) KERNEL(dynamic_shared, dynamicSharedMemory)
  KERNEL(has_carveout, isSharedMemoryCarveoutRequested) KERNEL(carveout, sharedMemoryCarveoutRequested)
  TRIPLE(grid) TRIPLE(block) TRIPLE(cluster)
  return sizeof(cupti::KernelRecord) <= sizeof(Theirs);
  // clang-format on
}
static_assert(starts_like_ours<CUpti_ActivityKernel9>());
#if CUDA_VERSION >= 13010
static_assert(starts_like_ours<CUpti_ActivityKernel10>());
static_assert(starts_like_ours<CUpti_ActivityKernel11>());
#endif

#include "calls.cc"

#define ASKS(call, theirs) \
  static_assert(rule_for(#call).function_at * sizeof(void*) == offsetof(call##_params, theirs), #call);
ASKS(cuFuncSetAttribute, hfunc)
ASKS(cuFuncSetCacheConfig, hfunc)
ASKS(cuFuncGetAttribute, hfunc)
ASKS(cuKernelSetAttribute, kernel)
ASKS(cuKernelSetCacheConfig, kernel)
ASKS(cuKernelGetAttribute, kernel)
ASKS(cuKernelGetFunction, kernel)
ASKS(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, func)
ASKS(cuOccupancyMaxPotentialBlockSize, func)
ASKS(cuOccupancyAvailableDynamicSMemPerBlock, func)
ASKS(cuOccupancyMaxActiveClusters, func)
ASKS(cuOccupancyMaxPotentialClusterSize, func)

int main() { return CU_STREAM_PER_THREAD != reinterpret_cast<CUstream>(cu::stream_per_thread); }
