// A stand-in for an NVIDIA GPU, with the traits that make injection hard: some calls wait for every kernel,
// and asking a stream during a capture spoils the capture. A program's kernel only takes time.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdio>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "hold/mailbox.h"
#include "vendor.h"

namespace mock {

using namespace inject;
using Clock = std::chrono::steady_clock;
using Guard = std::lock_guard<std::recursive_mutex>;

constexpr u32 units = 8, blocks_per_unit = 4;

struct Function {
  enum Kind { programs, hold, visit } kind = programs;
  int run_ms = 1, local_bytes = 0;
  bool loaded = false;
  // What the first launch makes the driver set up, after which the kernel waits for the hold.
  enum Needs { nothing, printing, heap } needs = nothing;
  const char* name = "_Z5usualv";
  int carveout = -1;
  // Its time is that of its rounds, at 32 blocks of one warp on each free unit.
  bool takes_rounds = false;
  // Beside a larger hold it waits, as a cluster does that no group has room for.
  u32 most_held = units;
};

struct Node {
  Function* function;
  cu::Shape shape;
  bool cooperative;
  unsigned cluster = 0;
};
using Graph = std::vector<Node>;

struct Stream {
  Clock::time_point busy_until;
  Graph* capture = nullptr;
  bool behind_hold = false, awaits_peer = false;
  // The hold for whose end it waits.
  int stalled_by = 0;
  // The units that its green context lacks.
  u32 lacks = 0;
};

struct Device {
  // Every call takes it, as the driver's take the context's.
  std::recursive_mutex lock;
  std::atomic<u32> held{0};
  std::atomic<Stream*> hold_stream{nullptr};
  std::atomic<int> captures{0}, spoiled{0}, live{0}, free_bytes{1 << 24};
  std::atomic<Clock::time_point> busy_until{};
  // How many holds have begun and ended.
  std::atomic<int> holds_begun{0}, holds_ended{0};
  // The end of the last graph in a green context, which only a wait for that context covers.
  std::atomic<Clock::time_point> green_graph_end{};

  // The truth about the program's kernels, which the library's counts are held against.
  std::mutex truth;
  std::vector<Clock::time_point> ends_beside_hold;
  int contended = 0;

  void wait_for_all() const {
    while (hold_stream || Clock::now() < busy_until.load())
      std::this_thread::sleep_for(std::chrono::microseconds(200));
  }

  void run(Stream* stream, int ms) {
    const Guard guard(lock);
    stream->busy_until = std::max(stream->busy_until, Clock::now()) + std::chrono::milliseconds(ms);
    busy_until = std::max(busy_until.load(), stream->busy_until);
    const std::lock_guard<std::mutex> count(truth);
    if (held) ends_beside_hold.push_back(stream->busy_until);
  }

  // Counts the kernels that both began and ended beside the hold.
  int settle() {
    const std::lock_guard<std::mutex> count(truth);
    for (const auto end : ends_beside_hold) contended += end <= Clock::now();
    ends_beside_hold.clear();
    return contended;
  }

  // The hold kernel's side of the mailbox, on a thread. It takes the last units.
  void hold(Stream* stream, Mailbox* mailbox, u32 wanted, std::chrono::nanoseconds lease) {
    while (hold_stream) std::this_thread::yield();
    hold_stream = stream;
    holds_begun++;
    std::thread([=] {
      const auto control = [&] { return __atomic_load_n(&mailbox->control, __ATOMIC_ACQUIRE); };
      for (u32 rank = 0; rank < wanted; rank++) mailbox->records[rank].unit = units - 1 - rank;
      if (!(control() & stop_bit)) held = wanted;
      __atomic_store_n(&mailbox->ready, 1, __ATOMIC_RELEASE);
      auto renewed = Clock::now();
      for (u32 seen = control(); !(seen & stop_bit) && Clock::now() - renewed < lease;) {
        std::this_thread::sleep_for(std::chrono::microseconds(200));
        if (const u32 now = control(); now != seen) seen = now, renewed = Clock::now();
      }
      held = 0;
      settle();
      __atomic_store_n(&mailbox->ending, control() & stop_bit ? 1 : 2, __ATOMIC_RELEASE);
      holds_ended++;
      hold_stream = nullptr;
    }).detach();
  }
};

// The calls that the stand-in for CUPTI can report. Their positions are their numbers.
inline const std::vector<const char*> call_names = {nullptr,
                                                    "cuDriverGetVersion",
                                                    "cuLaunchKernel",
                                                    "cuLaunchKernel_ptsz",
                                                    "cuLaunchCooperativeKernel",
                                                    "cuLaunchKernelEx",
                                                    "cuCtxSynchronize",
                                                    "cuMemFree_v2",
                                                    "cuMemAlloc_v2",
                                                    "cuFuncGetAttribute",
                                                    "cuEventRecord",
                                                    "cuStreamDestroy_v2",
                                                    "cuStreamBeginCapture_v2",
                                                    "cuStreamEndCapture",
                                                    "cuGraphInstantiateWithFlags",
                                                    "cuGraphLaunch",
                                                    "cuDevicePrimaryCtxReset_v2",
                                                    "cuStreamSynchronize",
                                                    "cuCtxSetCurrent",
                                                    "cuMemCreate",
                                                    "cuCtxSynchronize_v2",
                                                    "cuDevicePrimaryCtxRelease_v2",
                                                    "cuCallOfALaterDriver"};

// A kernel that the device was given, as CUPTI learns of it.
struct Activity {
  Node node;
  uint32_t device, correlation;
  bool in_graph;
  Clock::time_point end;
  int ms;
};

struct Subscriber {
  std::atomic<void (*)(const Activity&)> on_kernel{nullptr};
  std::atomic<cupti::Callback> callback{nullptr};
  bool enabled[64] = {};
};

// Allocations of these sizes wait for every kernel, as no real one does: the second with the driver's lock.
constexpr size_t waiting_bytes = 1001, locking_bytes = 1002;

extern Device& device;
extern Subscriber subscriber;

}  // namespace mock
