// Decides when the hold is up: before each of the program's launches, and never across a call that would wait
// for it. It steps aside for such a call by letting the program's work finish, still contended, and then
// leaving.
#pragma once

#include <mutex>
#include <set>
#include <unordered_map>

#include "hold/code.h"
#include "hold/first-launch.h"
#include "hold/hold.h"
#include "hold/work.h"
#include "record/recorder.h"

namespace inject {

// What became of a launch as it began.
struct Admission {
  // Where it is counted; null if it only joins a graph that is being captured.
  Counter* counter = nullptr;
  cu::Handle stream = nullptr;
  uint32_t correlation = 0;
  // The hold that it began under.
  u64 hold = 0;
  bool tracked = false, aside = false;
  std::optional<FirstLaunch> first;
};

// Any thread may call any of these.
class HoldController {
 public:
  // The recorder, if there is one, is told which launches ran beside which hold.
  explicit HoldController(Recorder* recorder) : recorder_(recorder) {}

  Admission begin_launch(const Launch& launch, cu::Handle context);
  void end_launch(const Admission& admission, bool succeeded);

  // No hold is up from the first until the second. Only some calls ask for the wait that this takes.
  void begin_aside(const char* call, bool is_programs_wait);
  void end_aside();

  // Starts the hold now if that needs no wait, so that an interval that the program times does not include
  // it.
  void anticipate(cu::Handle context);

  bool is_on_held_device(cu::Handle context);
  bool may_load(const char* call, cu::Handle function);

  // The first of these comes while standing aside.
  void note_capture_began(cu::Handle stream);
  void note_capture_ended(cu::Handle stream);
  void note_stream_destruction(cu::Handle stream);
  void note_graph(cu::Handle executable, cu::Handle graph);
  void forget_graph(cu::Handle executable);
  void forget_functions();
  // The hold's own context can be left only while standing aside.
  void forget_contexts(bool own_too);

  // Called every few milliseconds. It ends a hold that has no work beside it, which frees a call that waits
  // for it unforeseen, and leaves the GPU to the program's other processes.
  void tend();

  // It takes no lock that a stuck call could have.
  void interrupt() { hold_.interrupt(); }

  // At the process's exit. It makes no driver call.
  void close();

 private:
  using Lock = std::unique_lock<std::mutex>;

  bool on_held_device(cu::Handle context);
  Counter* admit(Lock& lock, const Launch& launch, cu::Handle context, Admission& admission);
  void see_through(Lock& lock, Milliseconds limit);
  bool follow_launcher(Lock& lock, const Launch& launch);
  void abandon(Counter& instead);
  void step_aside(Lock& lock, const char* reason, bool is_programs_wait = false);
  bool raise(Lock& lock);
  void start();
  bool work_is_idle();
  void settle();
  void drop_context();

  Recorder* const recorder_;
  std::mutex mutex_;
  Hold hold_;
  Work work_;
  Code code_;
  // The context of the hold, and of the work that is tracked.
  cu::Handle context_ = nullptr;
  std::unordered_map<cu::Handle, bool> devices_;
  std::multiset<cu::Handle> captures_;
  // Calls in progress: those that keep the hold down, and launches.
  int asides_ = 0, launching_ = 0;
  u64 holds_ = 0;
  // Launches that were counted as held, and may not have finished.
  u64 unfinished_ = 0;
  uint32_t first_unfinished_ = 0;
  // What is waiting for the program's work only because the hold is up.
  const char* held_back_ = nullptr;
  u64 visit_ = 0;
  // Launches since the device was last let run dry.
  int queued_ = 0, queue_limit_ = 16;
  int quiet_ticks_ = 0;
  bool given_up_ = false;
};

}  // namespace inject
