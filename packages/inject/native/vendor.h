// The little of CUDA's and CUPTI's interfaces that this library uses, so that it builds with no toolkit.
// test/abi.cc holds each line against the vendor's headers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace inject::cu {

using Status = int;
using Address = unsigned long long;
// A context, stream, event, module, function, kernel, graph or node.
using Handle = void*;

constexpr Status success = 0, not_ready = 600;
constexpr unsigned stream_non_blocking = 1, event_untimed = 2, host_mapped = 2;
constexpr uintptr_t stream_per_thread = 2;
constexpr int function_local_bytes = 3, function_max_dynamic_shared = 8, function_carveout = 9;
constexpr int device_major = 75, device_minor = 76;
// A device's units and their limits, in the order of the launch log.
constexpr int device_limits[] = {16, 10, 39, 106, 82, 81, 97, 111, 1, 120};
constexpr int limit_stack_bytes = 0;
constexpr int launch_cooperative = 2, launch_cluster_size = 4;
constexpr int node_kernel = 0, node_graph = 4;

struct Shape {
  unsigned grid[3], block[3], shared_bytes;
};

struct alignas(8) AttributeValue {
  int first, rest[15];
};

struct LaunchAttribute {
  int id;
  AttributeValue value;
};

struct LaunchConfig {
  Shape shape;
  Handle stream;
  const LaunchAttribute* attributes;
  unsigned attribute_count;
};

struct KernelNode {
  Handle function;
  Shape shape;
  void **arguments, **extra;
  Handle kernel, context;
};

// Each function's field, exported name and parameters.
#define INJECT_DRIVER_FUNCTIONS(X)                                                                        \
  X(version, cuDriverGetVersion, int*)                                                                    \
  X(error_name, cuGetErrorName, Status, const char**)                                                     \
  X(device_count, cuDeviceGetCount, int*)                                                                 \
  X(device_name, cuDeviceGetName, char*, int, int)                                                        \
  X(device_attribute, cuDeviceGetAttribute, int*, int, int)                                               \
  X(device_uuid, cuDeviceGetUuid_v2, void*, int)                                                          \
  X(context_device, cuCtxGetDevice, int*)                                                                 \
  X(context_push, cuCtxPushCurrent_v2, Handle)                                                            \
  X(context_pop, cuCtxPopCurrent_v2, Handle*)                                                             \
  X(context_limit, cuCtxGetLimit, size_t*, int)                                                           \
  X(module_load, cuModuleLoadData, Handle*, const void*)                                                  \
  X(module_unload, cuModuleUnload, Handle)                                                                \
  X(module_function, cuModuleGetFunction, Handle*, Handle, const char*)                                   \
  X(kernel_function, cuKernelGetFunction, Handle*, Handle)                                                \
  X(function_attribute, cuFuncGetAttribute, int*, int, Handle)                                            \
  X(function_set_attribute, cuFuncSetAttribute, Handle, int, int)                                         \
  X(blocks_per_unit, cuOccupancyMaxActiveBlocksPerMultiprocessor, int*, Handle, int, size_t)              \
  X(memory_info, cuMemGetInfo_v2, size_t*, size_t*)                                                       \
  X(device_alloc, cuMemAlloc_v2, Address*, size_t)                                                        \
  X(device_free, cuMemFree_v2, Address)                                                                   \
  X(host_alloc, cuMemHostAlloc, void**, size_t, unsigned)                                                 \
  X(host_free, cuMemFreeHost, void*)                                                                      \
  X(host_address, cuMemHostGetDevicePointer_v2, Address*, void*, unsigned)                                \
  X(fill, cuMemsetD8Async, Address, unsigned char, size_t, Handle)                                        \
  X(stream_create, cuStreamCreate, Handle*, unsigned)                                                     \
  X(stream_destroy, cuStreamDestroy_v2, Handle)                                                           \
  X(stream_query, cuStreamQuery, Handle)                                                                  \
  X(stream_capturing, cuStreamIsCapturing, Handle, int*)                                                  \
  X(event_create, cuEventCreate, Handle*, unsigned)                                                       \
  X(event_destroy, cuEventDestroy_v2, Handle)                                                             \
  X(event_record, cuEventRecord, Handle, Handle)                                                          \
  X(event_query, cuEventQuery, Handle)                                                                    \
  X(graph_nodes, cuGraphGetNodes, Handle, Handle*, size_t*)                                               \
  X(graph_upload, cuGraphUpload, Handle, Handle)                                                          \
  X(node_type, cuGraphNodeGetType, Handle, int*)                                                          \
  X(node_child, cuGraphChildGraphNodeGetGraph, Handle, Handle*)                                           \
  X(node_attribute, cuGraphKernelNodeGetAttribute, Handle, int, AttributeValue*)                          \
  X(node_launch, cuGraphKernelNodeGetParams_v2, Handle, KernelNode*)                                      \
  X(launch, cuLaunchKernel, Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
    Handle, void**, void**)

// Green contexts, which came with CUDA 12.4.
constexpr int resource_of_units = 1;
constexpr unsigned green_default_stream = 1;

struct alignas(8) Resource {
  unsigned char header[96];
  unsigned units;
  unsigned char rest[44];
};

#define INJECT_PARTITION_FUNCTIONS(X)                                                                        \
  X(context_get, cuCtxGetCurrent, Handle*)                                                                   \
  X(context_set, cuCtxSetCurrent, Handle)                                                                    \
  X(context_wait, cuCtxSynchronize)                                                                          \
  X(primary_retain, cuDevicePrimaryCtxRetain, Handle*, int)                                                  \
  X(primary_release, cuDevicePrimaryCtxRelease_v2, int)                                                      \
  X(stream_wait, cuStreamSynchronize, Handle)                                                                \
  X(device_resource, cuDeviceGetDevResource, int, Resource*, int)                                            \
  X(resource_split, cuDevSmResourceSplitByCount, Resource*, unsigned*, const Resource*, Resource*, unsigned, \
    unsigned)                                                                                                \
  X(resource_describe, cuDevResourceGenerateDesc, Handle*, Resource*, unsigned)                              \
  X(green_create, cuGreenCtxCreate, Handle*, Handle, int, unsigned)                                          \
  X(green_destroy, cuGreenCtxDestroy, Handle)                                                                \
  X(green_context, cuCtxFromGreenCtx, Handle*, Handle)                                                       \
  X(stream_green, cuStreamGetGreenCtx, Handle, Handle*)

// The first arguments of calls, as CUPTI shows them.
struct LaunchArguments {
  Handle function;
  Shape shape;
  Handle stream;
};

struct LaunchExArguments {
  const LaunchConfig* config;
  Handle function;
};

struct GraphLaunchArguments {
  Handle executable, stream;
};

struct InstantiateArguments {
  Handle* executable;
  Handle graph;
};

struct UpdateArguments {
  Handle executable, graph;
};

}  // namespace inject::cu

namespace inject::cupti {

constexpr int success = 0, other_subscriber = 39;
constexpr int driver_domain = 1;
constexpr int site_enter = 0;

struct CallbackData {
  int site;
  const char* name;
  const void* arguments;
  const cu::Status* result;
  const char* symbol;
  cu::Handle context;
  uint32_t context_id;
  uint64_t* correlation_data;
  uint32_t correlation;
};

using Callback = void (*)(void*, int domain, uint32_t call, const void* data);

// The plain kind for kernels would make them run one at a time.
constexpr int concurrent_kernel = 10;
constexpr uint32_t flush_forced = 1;

// The start of CUpti_ActivityKernel9. Later versions only add to its end.
struct KernelRecord {
  int kind;
  uint16_t caches, registers;
  int partitioned_cache[2];
  uint64_t start, end, completed;
  uint32_t device, context, stream;
  uint32_t grid[3], block[3], static_shared, dynamic_shared;
  uint32_t local_bytes[2], correlation;
  int64_t grid_id;
  const char* name;
  uint64_t reserved, queued, submitted;
  uint8_t launch_type, has_carveout, carveout;
  uint32_t shared_executed;
  uint64_t graph_node;
  uint32_t shared_limit, graph;
  void* access_policy;
  uint32_t channel[2], cluster[3];
};

using BufferRequest = void (*)(uint8_t** buffer, size_t* bytes, size_t* most_records);
using BufferDelivery = void (*)(cu::Handle context, uint32_t stream, uint8_t* buffer, size_t bytes,
                                size_t used);

#define INJECT_CUPTI_FUNCTIONS(X)                                                                  \
  X(subscribe, cuptiSubscribe, void**, cupti::Callback, void*)                                     \
  X(enable_domain, cuptiEnableDomain, uint32_t, void*, int)                                        \
  X(enable_call, cuptiEnableCallback, uint32_t, void*, int, uint32_t)                              \
  X(call_name, cuptiGetCallbackName, int, uint32_t, const char**)                                  \
  X(status_name, cuptiGetResultString, int, const char**)                                          \
  X(timestamp, cuptiGetTimestamp, uint64_t*)                                                       \
  X(register_buffers, cuptiActivityRegisterCallbacks, cupti::BufferRequest, cupti::BufferDelivery) \
  X(enable_records, cuptiActivityEnable, int)                                                      \
  X(next_record, cuptiActivityGetNextRecord, uint8_t*, size_t, cupti::KernelRecord**)              \
  X(dropped_records, cuptiActivityGetNumDroppedRecords, cu::Handle, uint32_t, size_t*)             \
  X(flush, cuptiActivityFlushAll, uint32_t)

}  // namespace inject::cupti
