// libcuda.so.1 for the device of device.h. A context's handle is its device's index plus one, and
// that of the first device's green context is `green`.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>

#include <cstdlib>
#include <cstring>
#include <string>
#include <utility>

#include "device.h"

using namespace mock;
using cu::Handle;

Device& mock::device = *new Device;
Subscriber mock::subscriber;

namespace {

thread_local std::vector<Handle> contexts = {nullptr};
thread_local Stream own_stream;
Stream null_stream;
const Handle green = reinterpret_cast<Handle>(100);
std::atomic<u32> green_units;

uint32_t current_device() {
  return contexts.back() == green ? 0 : reinterpret_cast<uintptr_t>(contexts.back()) - 1;
}
std::atomic<uint32_t> calls_made;
thread_local uint32_t correlation;

Stream* stream_of(Handle handle) {
  const auto value = reinterpret_cast<uintptr_t>(handle);
  return value == cu::stream_per_thread ? &own_stream
         : value < 2                    ? &null_stream
                                        : static_cast<Stream*>(handle);
}

template <typename Body>
int reported(const char* name, const void* arguments, Body body) {
  uint32_t number = 1;
  while (strcmp(call_names.at(number), name) != 0) number++;
  int status = 0;
  const uint32_t id = ++calls_made;
  const auto tell = [&](int site) {
    const cupti::CallbackData data = {
        site, call_names[number], arguments, &status, nullptr, contexts.back(), 0, nullptr, id};
    const cupti::Callback callback = subscriber.callback;
    if (callback && subscriber.enabled[number]) callback(nullptr, cupti::driver_domain, number, &data);
  };
  tell(0);
  correlation = id;
  body();
  tell(1);
  return status;
}

// The null stream is that of the current context.
u32 units_lacked(const Stream* stream) {
  return stream != &null_stream ? stream->lacks : contexts.back() == green ? units - green_units : 0;
}

void load(Function* function) {
  if (!function->loaded) device.wait_for_all();
  function->loaded = true;
}

void note(const Node& node, bool in_graph, Clock::time_point end, int ms) {
  if (const auto on_kernel = subscriber.on_kernel.load())
    on_kernel({node, current_device(), correlation, in_graph, end, ms});
}

void run(const Node& node, Stream* stream, bool in_graph = false) {
  if (stream->capture) return stream->capture->push_back(node);
  if (current_device() != 0) return note(node, in_graph, Clock::now(), node.function->run_ms);
  load(node.function);
  if (node.function->local_bytes > 1024) device.wait_for_all(), node.function->local_bytes = 0;
  if (node.cooperative && node.shape.grid[0] > blocks_per_unit * (units - device.held)) device.wait_for_all();
  const Function::Needs needs = std::exchange(node.function->needs, Function::nothing);
  if (needs == Function::printing) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  if (needs == Function::heap) device.free_bytes -= 1 << 23;
  stream->behind_hold = needs != Function::nothing;
  if (device.held > node.function->most_held) stream->stalled_by = device.holds_begun;
  const u32 slots = 32 * (units - device.held - units_lacked(stream));
  const int ms =
      node.function->run_ms * (node.function->takes_rounds ? (node.shape.grid[0] + slots - 1) / slots : 1);
  if (in_graph && units_lacked(stream))
    return void(device.green_graph_end = Clock::now() + std::chrono::milliseconds(ms));
  if (!stream->behind_hold) device.run(stream, ms);
  note(node, in_graph, stream->busy_until, ms);
}

int launch(const char* name, cu::LaunchArguments call, void** values, bool cooperative) {
  return reported(name, &call, [&] {
    auto* function = static_cast<Function*>(call.function);
    Stream* stream = strstr(name, "ptsz") && !call.stream ? &own_stream : stream_of(call.stream);
    if (function->kind == Function::programs) return run({function, call.shape, cooperative}, stream);
    void* memory = *static_cast<void**>(values[0]);
    if (function->kind == Function::hold) {
      const std::chrono::nanoseconds lease(*static_cast<u64*>(values[3]));
      device.hold(stream, static_cast<Mailbox*>(memory), *static_cast<u32*>(values[2]), lease);
    }
    note({function, call.shape, false}, false, Clock::now(), 1000);
    if (function->kind == Function::hold) return;
    const u32 lacked =
        getenv("MOCK_LEAKY_PARTITION") && getenv("CUDA_INJECTION64_PATH") ? 0 : units_lacked(stream);
    for (u32 block = 0; block < call.shape.grid[0]; block++)
      static_cast<u32*>(memory)[block] = block % (units - device.held - lacked);
  });
}

// Only the first device runs anything.
void wait_for_device() {
  if (current_device() == 0) device.wait_for_all();
}

int query(Stream* stream) {
  const Guard guard(device.lock);
  device.spoiled += device.captures > 0;
  if (stream->behind_hold && device.held) return cu::not_ready;
  if (stream->awaits_peer || (device.held && stream->stalled_by == device.holds_begun)) return cu::not_ready;
  return stream == device.hold_stream || Clock::now() < stream->busy_until ? cu::not_ready : 0;
}

template <typename T, typename Value>
int give(T* to, Value value) {
  *to = value;
  return 0;
}

int allocate(void** to, size_t bytes) {
  device.live++;
  return give(to, calloc(1, bytes));
}

int release(void* memory) {
  device.wait_for_all();
  device.live--;
  free(memory);
  return 0;
}

}  // namespace

#define SHAPE unsigned x, unsigned y, unsigned z, unsigned threads, unsigned rows, unsigned, unsigned shared
#define LAUNCH {f, {{x, y, z}, {threads, rows, 1}, shared}, s}, values

// clang-format off
extern "C" {
int cuInit(unsigned) {
  const char* injected = getenv("CUDA_INJECTION64_PATH");
  if (injected) reinterpret_cast<int (*)()>(dlsym(dlopen(injected, RTLD_NOW), "InitializeInjection"))();
  return 0;
}
int cuDriverGetVersion(int* to) { return reported("cuDriverGetVersion", &to, [&] { *to = 13000; }); }
int cuGetErrorName(int, const char** to) { return give(to, "CUDA_ERROR_OUT_OF_MEMORY"); }
int cuDeviceGetCount(int* to) { return give(to, 2); }
int cuDeviceGet(int* to, int index) { return give(to, index); }
int cuDeviceGetName(char* to, int, int) { return !strcpy(to, getenv("MOCK_NAME") ? getenv("MOCK_NAME") : "Mock GPU"); }
int cuDeviceGetPCIBusId(char* to, int, int) { return !strcpy(to, "0000:01:00.0"); }
int cuDeviceGetUuid_v2(void* to, int index) { return !memset(to, 0xa0 + (getenv("MOCK_SWAP_DEVICES") ? 1 - index : index), 16); }
int cuDeviceTotalMem_v2(size_t* to, int) { return give(to, 1 << 24); }
int cuDeviceGetAttribute(int* to, int attribute, int) {
  std::map<int, int> h100 = {{16, units}, {10, 32}, {75, 9}, {1, 1024}, {39, 2048}, {106, 32}, {82, 65536},
                             {97, 232448}, {81, 233472}, {111, 1024}, {95, 1}, {19, 1}};
  if (const char* value = getenv(("MOCK_ATTRIBUTE_" + std::to_string(attribute)).c_str())) return give(to, atoi(value));
  return give(to, h100[attribute]);
}

// In exclusive-process mode, a process that has a context has the lock on the file that MOCK_EXCLUSIVE names.
int cuDevicePrimaryCtxRetain(Handle* to, int index) {
  static const char* lock = getenv("MOCK_EXCLUSIVE");
  static const bool busy = lock && flock(open(lock, O_CREAT | O_CLOEXEC, 0600), LOCK_EX | LOCK_NB) != 0;
  return busy ? 46 : give(to, reinterpret_cast<Handle>(index + 1L));
}
int cuDevicePrimaryCtxReset_v2(int index) { return reported("cuDevicePrimaryCtxReset_v2", &index, [] { device.wait_for_all(); }); }
int cuDevicePrimaryCtxRelease_v2(int index) { return reported("cuDevicePrimaryCtxRelease_v2", &index, [] {}); }
int cuCtxSetCurrent(Handle context) { return reported("cuCtxSetCurrent", &context, [&] { contexts.back() = context; }); }
int cuCtxGetCurrent(Handle* to) { return give(to, contexts.back()); }
int cuCtxPushCurrent_v2(Handle context) { return contexts.push_back(context), 0; }
int cuCtxPopCurrent_v2(Handle*) { return contexts.pop_back(), 0; }
int cuCtxGetDevice(int* to) { return give(to, current_device()); }
int cuCtxGetLimit(size_t* to, int) { return give(to, 1024); }
int cuCtxSynchronize() { return reported("cuCtxSynchronize", nullptr, [] { wait_for_device(); if (contexts.back() == green) std::this_thread::sleep_until(device.green_graph_end.load()); }); }
int cuCtxSynchronize_v2(Handle context) { return reported("cuCtxSynchronize_v2", &context, wait_for_device); }
int cuMemCreate() { return reported("cuMemCreate", nullptr, [] {}); }
int cuStreamSynchronize(Handle stream) { return reported("cuStreamSynchronize", &stream, [&] { std::this_thread::sleep_until(stream_of(stream)->busy_until); }); }
int cuCallOfALaterDriver() { return reported("cuCallOfALaterDriver", nullptr, wait_for_device); }

// Only multiples of 3 can be split off.
int cuDeviceGetDevResource(int, cu::Resource* to) { return give(&to->units, units); }
int cuDevSmResourceSplitByCount(cu::Resource* part, unsigned* parts, cu::Resource*, cu::Resource* rest, unsigned, unsigned least) {
  part->units = (least + 2) / 3 * 3, rest->units = units - part->units;
  return part->units > units ? 915 : give(parts, 1);
}
int cuDevResourceGenerateDesc(uintptr_t* to, cu::Resource* resource) { return give(to, resource->units); }
int cuGreenCtxCreate(Handle* to, uintptr_t size) { return device.live++, green_units = size, give(to, green); }
int cuGreenCtxDestroy() { return device.live--, 0; }
int cuCtxFromGreenCtx(Handle* to) { return give(to, green); }
int cuGreenCtxStreamCreate(Stream** to) { return device.live++, *to = new Stream, give(&(*to)->lacks, units - green_units); }
int cuStreamGetGreenCtx(Handle stream, Handle* to) { return give(to, units_lacked(stream_of(stream)) ? green : nullptr); }

int cuModuleLoadData(Handle* to, const char* ptx) {
  return getenv("MOCK_OUT_OF_MEMORY") || !strstr(ptx, ".entry hold_idle") ? 2 : allocate(to, 1);
}
int cuModuleLoadDataEx(Handle* to, const void*) { return allocate(to, 1); }
int cuModuleUnload(Handle module) { return release(module); }
int cuModuleGetFunction(Function** to, Handle, const char* name) {
  return give(to, new Function{name[0] == 'h' ? Function::hold : Function::visit, 0, 0, true, Function::nothing, strdup(name)});
}
int cuFuncSetAttribute(Handle, int, int) { return 0; }
int cuFuncGetAttribute(int* to, int attribute, Function* function) {
  const Handle arguments[] = {to, nullptr, function};
  return reported("cuFuncGetAttribute", arguments, [&] {
    load(function);
    *to = std::map<int, int>{{0, 256}, {3, function->local_bytes}, {4, 32}, {8, 232448}}[attribute];
  });
}
int cuOccupancyMaxActiveBlocksPerMultiprocessor(int* to, Function* function) { return load(function), give(to, blocks_per_unit); }

int cuMemAlloc_v2(void** to, size_t bytes) {
  return reported("cuMemAlloc_v2", &to, [&] {
    if (bytes == waiting_bytes) device.wait_for_all();
    const Guard guard(device.lock);
    if (bytes == locking_bytes) device.wait_for_all();
    allocate(to, bytes);
  });
}
int cuMemGetInfo_v2(size_t* to) { return give(to, device.free_bytes.load()); }
int cuMemFree_v2(void* memory) { return reported("cuMemFree_v2", &memory, [&] { release(memory); }); }
int cuMemHostAlloc(void** to, size_t bytes) { return allocate(to, bytes); }
int cuMemFreeHost(void* memory) { return release(memory); }
int cuMemHostGetDevicePointer_v2(void** to, void* memory) { return give(to, memory); }
int cuMemsetD8Async(void* to, unsigned char value, size_t bytes) { return !memset(to, value, bytes); }
int cuMemcpyHtoDAsync_v2(void* to, void* from, size_t bytes) { return !memcpy(to, from, bytes); }
int cuMemcpyDtoHAsync_v2(void* to, void* from, size_t bytes) { return !memcpy(to, from, bytes); }

// An event is a stream's end, as it was when it was recorded.
int cuStreamCreate(Stream** to) { return device.live++, *to = new Stream, give(&(*to)->lacks, units_lacked(&null_stream)); }
int cuStreamCreateWithPriority(Stream** to) { return cuStreamCreate(to); }
int cuStreamDestroy_v2(Stream* stream) { return reported("cuStreamDestroy_v2", &stream, [&] { device.live--, *stream = {}; }); }
int cuStreamQuery(Handle stream) { return query(stream_of(stream)); }
int cuEventCreate(Stream** to) { return cuStreamCreate(to); }
int cuEventDestroy_v2(Stream* event) { return device.live--, delete event, 0; }
int cuEventRecord(Stream* event, Handle stream) { return reported("cuEventRecord", &event, [&] { *event = *stream_of(stream); }); }
int cuEventQuery(Stream* event) { return query(event); }

int cuLaunchKernel(Handle f, SHAPE, Handle s, void** values) { return launch("cuLaunchKernel", LAUNCH, false); }
int cuLaunchKernel_ptsz(Handle f, SHAPE, Handle s, void** values) { return launch("cuLaunchKernel_ptsz", LAUNCH, false); }
int cuLaunchCooperativeKernel(Handle f, SHAPE, Handle s, void** values) { return launch("cuLaunchCooperativeKernel", LAUNCH, true); }
int cuLaunchKernelEx(const cu::LaunchConfig* config, Function* function) {
  const cu::LaunchExArguments arguments = {config, function};
  const auto& [id, value] = config->attributes[0];
  const Node node = {function, config->shape, id == cu::launch_cooperative, id == cu::launch_cluster_size ? value.first : 0u};
  return reported("cuLaunchKernelEx", &arguments, [&] { run(node, stream_of(config->stream)); });
}

int cuStreamIsCapturing(Handle stream, int* to) { return give(to, stream_of(stream)->capture != nullptr); }
int cuStreamBeginCapture_v2(Stream* stream) {
  return reported("cuStreamBeginCapture_v2", &stream, [&] { device.captures++, stream->capture = new Graph; });
}
int cuStreamEndCapture(Stream* stream, Graph** to) {
  return reported("cuStreamEndCapture", &stream, [&] { device.captures--, *to = stream->capture, stream->capture = nullptr; });
}
int cuGraphInstantiateWithFlags(Handle* to, Graph* graph) {
  const cu::InstantiateArguments arguments = {to, graph};
  return reported("cuGraphInstantiateWithFlags", &arguments, [&] { for (Node& node : *graph) load(node.function); *to = graph; });
}
int cuGraphUpload() { return device.wait_for_all(), 0; }
int cuGraphLaunch(Graph* graph, Handle stream) {
  const cu::GraphLaunchArguments arguments = {graph, stream};
  return reported("cuGraphLaunch", &arguments, [&] { for (const Node& node : *graph) run(node, stream_of(stream), true); });
}
int cuGraphGetNodes(Graph* graph, Node** to, size_t* count) {
  for (size_t i = 0; to && i < graph->size(); i++) to[i] = &(*graph)[i];
  return give(count, graph->size());
}
int cuGraphNodeGetType(Node*, int* to) { return give(to, cu::node_kernel); }
int cuGraphKernelNodeGetAttribute(Node* node, int, cu::AttributeValue* to) { return give(&to->first, node->cooperative); }
int cuGraphKernelNodeGetParams_v2(Node* node, cu::KernelNode* to) { return to->function = node->function, give(&to->shape, node->shape); }
}
// clang-format on
