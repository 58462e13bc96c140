// The library's entries, which the vendors' runtimes call as they start, and its threads.
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include <cstdlib>

#include "hold/intercept.h"
#include "partition/partition.h"
#include "record/recorder.h"
#include "subscription.h"

namespace inject {
namespace {

constexpr Milliseconds tick(10), watch(100), flush_period(100);
constexpr int ticks_per_heartbeat = 5, watches_until_stuck = 20;

// Each is null unless the launcher asked for it. They are never destroyed, since the threads run until the
// process ends.
HoldController* controller;
Partition* partition;
Recorder* recorder;
// The process is exiting, or is a fork, which has neither the threads nor the context.
std::atomic<bool> closed{false};
std::atomic<u64> ticks{0};
std::once_flag started;

struct ThreadState {
  // The driver calls that are made now are this library's.
  bool inside, heard;
  // The program's calls in progress: one may make another.
  int depth;
  CallState call;
};
thread_local ThreadState thread_state;

// CUPTI drops its subscriber without a word when a profiler finalizes it.
bool cupti_still_reports() {
  thread_state.heard = false;
  int version;
  return driver.version(&version) != cu::success || thread_state.heard;
}

void keep() {
  thread_state.inside = true;
  while (!closed) {
    if (controller) controller->tend();
    if (++ticks % ticks_per_heartbeat == 0 && !cupti_still_reports() && !closed)
      stop_program(beside_profiler);
    std::this_thread::sleep_for(tick);
  }
}

// A call may wait for the hold while it has a lock of the driver's, which stops `keep` too.
void watch_keeper() {
  for (u64 seen = 0, still = 0; !closed; std::this_thread::sleep_for(watch)) {
    still = seen == ticks ? still + 1 : 0;
    seen = ticks;
    if (still >= watches_until_stuck) controller->interrupt();
  }
}

void keep_flushing() {
  thread_state.inside = true;
  for (; !closed; std::this_thread::sleep_for(flush_period)) {
    if (!cupti_still_reports() && !closed) return recorder->note_displacement();
    recorder->flush();
  }
}

void close_at_exit() {
  if (closed) return;
  if (controller) controller->close();
  closed = true;
  if (recorder) recorder->close();
}

// Called at the process's first launch.
void start() {
  if (recorder) recorder->open();
  // The program's signals must reach its own threads.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  if (plan) std::thread(keep).detach();
  if (controller) std::thread(watch_keeper).detach();
  if (recorder) std::thread(keep_flushing).detach();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  // Registered this late, it runs before the handlers that take the runtime and CUPTI apart.
  atexit(close_at_exit);
}

bool is_wanted(Role role) {
  const bool for_hold = role != Role::harmless && role != Role::sets_context && role != Role::waits_for_work;
  return role == Role::heartbeat || (controller && for_hold) || (partition && Partition::wants(role)) ||
         (recorder && Recorder::wants(role));
}

void on_call(void*, int domain, uint32_t number, const void* reported) {
  const Call& call = call_numbered(number);
  ThreadState& thread = thread_state;
  if (call.role == Role::heartbeat) thread.heard = true;
  if (domain != cupti::driver_domain || call.role == Role::heartbeat || !is_wanted(call.role)) return;
  if (thread.inside || closed) return;

  const auto& data = *static_cast<const cupti::CallbackData*>(reported);
  thread.inside = true;
  if (data.site != cupti::site_enter) {
    if (thread.depth > 0 && --thread.depth == 0) {
      if (controller) after_call(*controller, call, data, thread.call);
      if (partition) partition->after_call(call, data, thread.call.admission.counter);
      if (recorder) recorder->after_call(call.role, data);
    }
  } else if (thread.depth++ == 0) {
    if (controller) thread.call = before_call(*controller, call, data);
    if (partition) thread.call.admission.counter = partition->before_call(call, data);
    if (recorder ? is_launch(call.role) : thread.call.admission.counter != nullptr)
      std::call_once(started, start);
    if (recorder) recorder->before_call(call.role);
  }
  thread.inside = false;
}

}  // namespace
}  // namespace inject

extern "C" __attribute__((visibility("default"))) int InitializeInjection() {
  using namespace inject;
  if (run_state || !open_run_state()) return 1;
  run_state->processes++;
  if (run_state->recording) recorder = new Recorder;
  if (plan && plan->is_partition) partition = new Partition(recorder);
  if (plan && !partition) controller = new HoldController(recorder);
  pthread_atfork(nullptr, nullptr, [] { closed = true; });
  try {
    open_driver(partition != nullptr);
    subscribe(on_call, is_wanted);
    if (recorder) recorder->enable();
  } catch (const std::exception& error) {
    stop_program(error.what());
  }
  return 1;
}

// AMD's runtime calls this in each library of HSA_TOOLS_LIB, once it has opened the GPUs. It only leaves a
// sign.
extern "C" __attribute__((visibility("default"))) bool OnLoad(void*, uint64_t, uint64_t, const char* const*) {
  const char* sign = getenv("GPU_SDK_INJECT_SIGN");
  if (const int file = sign ? open(sign, O_WRONLY | O_CREAT | O_CLOEXEC, 0644) : -1; file >= 0) close(file);
  return true;
}
