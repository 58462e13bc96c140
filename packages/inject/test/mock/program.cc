// A program for the driver of driver.cc. It does the steps that its arguments name, and prints the device's
// own count of the kernels that ran wholly beside a hold.
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <functional>
#include <string>

#include "device.h"

using namespace mock;
using cu::Handle;

template <typename... Arguments>
int call(const char* name, Arguments... arguments) {
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(RTLD_DEFAULT, name))(arguments...);
}

Function usual, slow = {Function::programs, 150}, endless;
void* const none = nullptr;

void use_device(int index) {
  Handle context;
  if (call("cuDevicePrimaryCtxRetain", &context, index) != 0) exit(46);
  call("cuCtxSetCurrent", context);
}

void pause_ms(int ms) { usleep(1000 * ms); }

void launch(Function* function, Handle stream = nullptr, const char* how = "cuLaunchKernel",
            unsigned grid = 1) {
  call(how, function, grid, 1, 1, 32, 1, 1, 0, stream, none);
}

void cooperate(unsigned on_units, Handle stream = nullptr) {
  launch(&usual, stream, "cuLaunchCooperativeKernel", on_units * blocks_per_unit);
}

Handle new_stream() {
  Handle stream;
  call("cuStreamCreate", &stream);
  return stream;
}

void allocate_and_free(size_t bytes) {
  void* memory;
  call("cuMemAlloc_v2", &memory, bytes);
  call("cuMemFree_v2", memory);
}

void replay(const std::function<void(Handle)>& record) {
  Handle stream = new_stream(), graph, executable;
  call("cuStreamBeginCapture_v2", stream);
  record(stream);
  pause_ms(100);
  call("cuStreamEndCapture", stream, &graph);
  call("cuGraphInstantiateWithFlags", &executable, graph);
  for (int i = 0; i < 3; i++) call("cuGraphLaunch", executable, stream);
}

void on_threads(int count, const std::function<void()>& body) {
  std::vector<std::thread> threads;
  for (int i = 0; i < count; i++) threads.emplace_back([&] { use_device(0), body(); });
  for (std::thread& thread : threads) thread.join();
}

void in_child(const std::function<void()>& body) {
  if (fork() == 0) body();
  int status;
  if (wait(&status) < 0 || status != 0) exit(7);
}

// A kernel runs until the host has done this, as one of NCCL's waits for its peer to be connected.
void while_kernel_waits(const std::function<void()>& connect) {
  auto* stream = static_cast<Stream*>(new_stream());
  launch(&usual, stream), call("cuStreamSynchronize", stream), launch(&usual, stream);
  stream->awaits_peer = true;
  connect();
  stream->awaits_peer = false;
}

// Steps of a kernel that fills the device and one that does not.
void train(long steps, u32 most_held = units) {
  static Function wide = {Function::programs, 2, 0, false, Function::nothing, "wide", -1, true, most_held};
  static Function narrow = {Function::programs, 2, 0, false, Function::nothing, "narrow", -1, true};
  for (long step = 0; step < steps; step++) {
    launch(&narrow), launch(&wide, nullptr, "cuLaunchKernel", units * 32);
  }
}

// clang-format off
const std::map<std::string, std::function<void()>> steps = {
    {"init", [] { call("cuInit", 0), use_device(0); }},
    {"launch", [] { launch(&usual); }},
    {"slow", [] { launch(&slow); }},
    {"endless", [] { launch(&endless), call("cuCtxSynchronize"), endless.run_ms = 3000, launch(&endless); }},
    {"new-kernel", [] { launch(new Function); }},
    {"large-stack", [] { launch(new Function{Function::programs, 1, 4096}); }},
    {"printf", [] { launch(new Function{Function::programs, 1, 0, false, Function::printing}); }},
    {"malloc", [] { launch(new Function{Function::programs, 1, 0, false, Function::heap}); }},
    {"ask", [] { int value; call("cuFuncGetAttribute", &value, 0, new Function); }},
    {"sync", [] { call("cuCtxSynchronize"); }},
    {"free", [] { allocate_and_free(64); }},
    {"later-call", [] { call("cuCallOfALaterDriver"); }},
    {"hidden-wait", [] { allocate_and_free(waiting_bytes); }},
    {"locked-wait", [] { allocate_and_free(locking_bytes); }},
    {"connect-other", [] { while_kernel_waits([] { use_device(1), call("cuCallOfALaterDriver"), call("cuDevicePrimaryCtxRelease_v2", 1), use_device(0); }); }},
    {"connect-own", [] { while_kernel_waits([] { call("cuMemCreate"); }); }},
    {"connect-unlisted", [] { while_kernel_waits([] { call("cuCallOfALaterDriver"); }); }},
    {"train", [] { train(10); }},
    {"train-on", [] { train(1L << 40); }},
    {"train-stalling", [] { train(1L << 40, 2); }},
    {"small-launches", [] { for (int i = 0; i < 40; i++) launch(&usual); }},
    {"slow-large-stack", [] { launch(new Function{Function::programs, 100, 4096}); }},
    {"foreign-stream", [] { launch(&usual, new Stream); }},
    {"graph-ended", [] { printf("the graph has ended: %d\n", Clock::now() >= device.green_graph_end.load()); }},
    {"sync-primary", [] { call("cuCtxSynchronize_v2", 1L); }},
    {"fail", [] { exit(3); }},
    {"reset", [] { call("cuDevicePrimaryCtxReset_v2", 0), printf("live: %d\n", device.live.load()); }},
    {"fitting-grid", [] { cooperate(atoi(getenv("GPU_SDK_FREE_UNITS"))); }},
    {"full-grid", [] { cooperate(units); }},
    {"full-grid-ex", [] {
       const cu::LaunchAttribute attribute = {cu::launch_cooperative, {1, {}}};
       const cu::LaunchConfig config = {{{units * blocks_per_unit, 1, 1}, {32, 1, 1}, 0}, nullptr, &attribute, 1};
       call("cuLaunchKernelEx", &config, &usual);
     }},
    {"graph", [] { replay([](Handle stream) { launch(&slow, stream); }); }},
    {"full-grid-graph", [] { replay([](Handle stream) { cooperate(units, stream); }); }},
    {"launch-in-capture", [] { replay([](Handle stream) { launch(&usual, stream), launch(&usual); }); }},
    {"destroyed-stream", [] { Handle stream = new_stream(); launch(&slow, stream), call("cuStreamDestroy_v2", stream); }},
    {"thread-stream", [] { on_threads(1, [] { launch(&slow, nullptr, "cuLaunchKernel_ptsz"); }); }},
    {"threads", [] {
       on_threads(4, [] {
         Handle stream = new_stream();
         for (int i = 0; i < 10; i++) launch(&usual, stream), launch(&usual, stream), allocate_and_free(64);
       });
     }},
    {"other-device", [] { use_device(1), launch(&usual), use_device(0); }},
    {"unlisted-device", [] { use_device(2), launch(&usual), use_device(0); }},
    {"event", [] { Stream event; call("cuEventRecord", &event, none), printf("held at the event: %u\n", device.held.load()); }},
    {"until-free", [] { device.wait_for_all(); }},
    {"fork", [] { in_child([] { exit(0); }); }},
    {"child", [] { in_child([] { execl("/proc/self/exe", "program", "init", "launch", "sync", nullptr); }); }},
    {"worker", [] { in_child([] { call("cuInit", 0), use_device(0), launch(&usual), call("cuStreamSynchronize", none), _exit(0); }); }},
    {"swapped-child", [] { setenv("MOCK_SWAP_DEVICES", "1", 1), steps.at("child")(); }},
    {"shapes", [] {
       static Function tiled = {Function::programs, 2, 0, false, Function::nothing, "tiled\tby\nhand", 50};
       const cu::LaunchAttribute attribute = {cu::launch_cluster_size, {4, {1, 1}}};
       const cu::LaunchConfig config = {{{8, 1, 1}, {64, 1, 1}, 0}, nullptr, &attribute, 1};
       call("cuLaunchKernelEx", &config, &tiled);
       for (int i = 0; i < 2; i++) call("cuLaunchKernel", &tiled, 0x7fffffff, 3, 2, 32, 4, 1, 100000, none, none);
     }},
    {"many", [] {
       static Function instant = {Function::programs, 0};
       for (int i = 0; i < 300000; i++) launch(&instant, nullptr, "cuLaunchKernel", 1 + i % 3);
     }},
    {"pause", [] { pause_ms(1000); }},
    {"unfinished", [] { endless.run_ms = 60000, launch(&endless); }},
    {"take-buffers", [] {
       const cupti::BufferRequest request = [](uint8_t** to, size_t* bytes, size_t*) { *to = new uint8_t[*bytes = 4096]; };
       const cupti::BufferDelivery deliver = [](Handle, uint32_t, uint8_t*, size_t, size_t) {};
       reinterpret_cast<int (*)(...)>(dlsym(dlopen("libcupti.so.13", RTLD_NOW), "cuptiActivityRegisterCallbacks"))(request, deliver);
     }},
    {"profile", [] { subscriber.callback = [](void*, int, uint32_t, const void*) {}; }},
    {"stay", [] { printf("pid %d\n", getpid()), pause_ms(60000); }},
    {"die", [] { raise(SIGKILL); }},
};
// clang-format on

int main(int count, char** words) {
  setvbuf(stdout, nullptr, _IOLBF, 0);
  for (int i = 1; i < count; i++) steps.at(words[i])();
  printf("contended: %d\n", device.settle());
  return device.spoiled ? 6 : 0;
}
