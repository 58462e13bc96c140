#include "hold/hold-controller.h"

#include <algorithm>
#include <cstdio>
#include <utility>

namespace inject {
namespace {

// A launch waits this long for another thread's call that keeps the hold down. It cannot wait for ever, since
// that call may itself be waiting for the launch.
constexpr Milliseconds longest_courtesy(1000);
// An idle hold stays for this many calls of `tend`, and for more if a launch is on its way.
constexpr int idle_ticks = 2, idle_ticks_in_launch = 20;
// The plan changes only on an idle device. So where it may change, the program is kept from queueing much
// more than this, by a limit on its launches. A graph counts as many.
constexpr Milliseconds longest_queue(50);
constexpr int most_queued = 1024, launches_of_graph = 64;

// Lets other threads in between the looks.
template <typename Condition>
bool poll(std::unique_lock<std::mutex>& lock, Milliseconds limit, Condition condition) {
  for (const Deadline deadline(limit); !condition();) {
    lock.unlock();
    const bool more = deadline.pause();
    lock.lock();
    if (!more) return condition();
  }
  return true;
}

}  // namespace

Admission HoldController::begin_launch(const Launch& launch, cu::Handle context) {
  Lock lock(mutex_);
  Admission admission;
  if (!captures_.empty() && is_capturing(launch.stream)) return admission;
  admission.counter = &run_state->other_device;
  if (!on_held_device(context)) return admission;
  admission.counter = admit(lock, launch, context, admission);
  admission.stream = launch.stream;
  admission.correlation = launch.correlation;
  if (recorder_)
    recorder_->note_visit(launch.correlation, admission.counter == &run_state->held ? visit_ : 0);
  admission.hold = holds_;
  admission.tracked = context == context_;
  launching_++;
  quiet_ticks_ = 0;
  return admission;
}

Counter* HoldController::admit(Lock& lock, const Launch& launch, cu::Handle context, Admission& admission) {
  poll(lock, longest_courtesy, [&] { return asides_ == 0; });
  const bool stands_still = !follow_launcher(lock, launch);
  // Asking a stream whether it is idle would spoil a capture.
  if (!captures_.empty()) return &run_state->beside_capture;
  if (given_up_) return &run_state->blocked;

  const bool first = context != context_ || !code_.loaded(launch);
  if (first) {
    step_aside(lock, "a first launch");
    if (context != context_) drop_context();
    context_ = context;
    admission.aside = !code_.load(launch);
    if (admission.aside) return &run_state->blocked;
    asides_--;
  }
  if (!code_.fits(launch)) {
    step_aside(lock, "a cooperative grid");
    admission.aside = true;
    return &run_state->too_large;
  }
  if (!raise(lock)) return &run_state->blocked;
  // Launches that pile up behind a stalled kernel must not keep the hold alive.
  if (!stands_still) hold_.renew();
  if (first) admission.first.emplace();
  return &run_state->held;
}

// The wait is short, since the work may itself be waiting for this launch. A later launch then tries again.
// It is false if the work did not end in that time.
bool HoldController::follow_launcher(Lock& lock, const Launch& launch) {
  queued_ += run_state->plan_count == 1 ? 0 : launch.graph ? launches_of_graph : 1;
  if (run_state->visit == visit_ && queued_ < queue_limit_) return true;
  const auto began = Clock::now();
  bool idle = false;
  asides_++;
  poll(lock, longest_courtesy, [&] {
    return asides_ > 1 || !captures_.empty() || (idle = launching_ == 0 && (!context_ || work_is_idle()));
  });
  asides_--;
  if (idle) queued_ = 0;
  queue_limit_ =
      std::clamp(Clock::now() - began > longest_queue ? queue_limit_ / 2 : queue_limit_ * 2, 1, most_queued);
  if (!idle || run_state->visit == visit_) return idle;

  if (hold_.up()) hold_.stop();
  if (context_) {
    // CUPTI keeps back the records that share a buffer with that of a running kernel.
    const InContext current(context_);
    hold_.await_end();
  }
  plan = plan_of(visit_ = run_state->visit);
  if (recorder_) recorder_->begin_visit(visit_);
  return true;
}

void HoldController::end_launch(const Admission& admission, bool succeeded) {
  if (!admission.counter) return;
  if (admission.counter == &run_state->other_device) {
    run_state->other_device += succeeded;
    return;
  }
  const auto suspicion = admission.first ? admission.first->suspicion() : std::nullopt;
  Lock lock(mutex_);
  launching_--;
  asides_ -= admission.aside;
  quiet_ticks_ = 0;
  if (!succeeded) return;
  if (admission.tracked) work_.note_launch(admission.stream);
  settle();
  const bool held = admission.counter == &run_state->held;
  if (held && !(hold_.up() && admission.hold == holds_)) {
    run_state->blocked++;
    if (recorder_) recorder_->note_visit(admission.correlation, 0);
    return;
  }
  ++*admission.counter;
  if (held && unfinished_++ == 0) first_unfinished_ = admission.correlation;
  if (suspicion) see_through(lock, *suspicion);
}

// Lets a launch run alone if it seems to wait for the hold.
void HoldController::see_through(Lock& lock, Milliseconds limit) {
  if (poll(lock, limit, [&] { return !hold_.up() || work_is_idle(); })) return;
  trace("stepping aside for", "a first launch that has not ended");
  abandon(run_state->blocked);
}

// Takes the hold down at once. What was running beside it no longer counts as held, and is counted there.
void HoldController::abandon(Counter& instead) {
  if (recorder_ && unfinished_ > 0) recorder_->note_no_visit_from(first_unfinished_);
  run_state->held -= unfinished_;
  instead += std::exchange(unfinished_, 0);
  hold_.stop();
}

// The hold's lease bounds the wait.
void HoldController::step_aside(Lock& lock, const char* reason, bool is_programs_wait) {
  asides_++;
  if (!hold_.up()) return;
  trace("stepping aside for", reason);
  if (!is_programs_wait) held_back_ = reason;
  poll(lock, std::chrono::hours(24 * 365), [&] {
    settle();
    return !hold_.up() || (launching_ == 0 && work_is_idle());
  });
  held_back_ = nullptr;
  if (hold_.up()) hold_.stop();
}

// Work that began with no hold must end first: the blocks would otherwise land wherever it left room.
bool HoldController::raise(Lock& lock) {
  settle();
  const auto barred = [&] { return asides_ > 0 || !captures_.empty() || given_up_ || !context_; };
  const bool clear = poll(lock, Milliseconds(plan->ready_ms),
                          [&] { return hold_.up() || barred() || (launching_ == 0 && work_is_idle()); });
  if (clear && !hold_.up() && !barred()) start();
  return hold_.up();
}

void HoldController::start() {
  try {
    const InContext current(context_);
    if (!hold_.prepared()) hold_.prepare();
    hold_.start();
    holds_++;
    quiet_ticks_ = 0;
  } catch (const std::exception& error) {
    // The cause may be the program's own fault, which it should live to report.
    note_failure(error.what());
    given_up_ = true;
  }
}

bool HoldController::work_is_idle() {
  const InContext current(context_);
  if (!work_.idle()) return false;
  // Only a hold that is still there has outlasted the work.
  settle();
  unfinished_ = 0;
  return true;
}

// Takes down a hold that ended by itself.
void HoldController::settle() {
  if (!hold_.lapsed()) return;
  trace("the hold ended early");
  if (held_back_) snprintf(run_state->held_back, sizeof run_state->held_back, "%s", held_back_);
  abandon(run_state->cut_short);
}

void HoldController::begin_aside(const char* call, bool is_programs_wait) {
  Lock lock(mutex_);
  step_aside(lock, call, is_programs_wait);
}

void HoldController::end_aside() {
  const Lock lock(mutex_);
  asides_--;
}

void HoldController::anticipate(cu::Handle context) {
  const Lock lock(mutex_);
  quiet_ticks_ = 0;
  if (!context || context != context_ || hold_.up() || given_up_) return;
  if (asides_ == 0 && launching_ == 0 && captures_.empty() && work_is_idle()) start();
}

void HoldController::tend() {
  const Lock lock(mutex_);
  settle();
  if (!hold_.up()) return;
  hold_.account();
  if (++quiet_ticks_ <= (launching_ > 0 ? idle_ticks_in_launch : idle_ticks)) return;
  if (!work_is_idle() || !hold_.up()) return;
  trace("leaving an idle device");
  hold_.stop();
}

void HoldController::close() {
  const Lock lock(mutex_);
  given_up_ = true;
  settle();
  if (hold_.up()) hold_.stop();
}

bool HoldController::on_held_device(cu::Handle context) {
  const auto [known, is_new] = devices_.try_emplace(context, false);
  if (is_new) known->second = is_on_planned_device();
  return known->second;
}

bool HoldController::is_on_held_device(cu::Handle context) {
  const Lock lock(mutex_);
  return on_held_device(context);
}

bool HoldController::may_load(const char* call, cu::Handle function) {
  const Lock lock(mutex_);
  return code_.may_load(call, function);
}

void HoldController::note_capture_began(cu::Handle stream) {
  const Lock lock(mutex_);
  captures_.insert(stream);
}

void HoldController::note_capture_ended(cu::Handle stream) {
  const Lock lock(mutex_);
  if (const auto capture = captures_.find(stream); capture != captures_.end()) captures_.erase(capture);
}

void HoldController::note_stream_destruction(cu::Handle stream) {
  const Lock lock(mutex_);
  captures_.erase(stream);
  if (!context_) return;
  const InContext current(context_);
  work_.note_destruction(stream);
}

void HoldController::note_graph(cu::Handle executable, cu::Handle graph) {
  const Lock lock(mutex_);
  code_.note_graph(executable, graph);
}

void HoldController::forget_graph(cu::Handle executable) {
  const Lock lock(mutex_);
  code_.forget_graph(executable);
}

void HoldController::forget_functions() {
  const Lock lock(mutex_);
  code_.forget_functions();
}

void HoldController::forget_contexts(bool own_too) {
  const Lock lock(mutex_);
  devices_.clear();
  if (own_too) drop_context();
}

void HoldController::drop_context() {
  code_.forget_functions();
  if (!context_) return;
  const InContext current(context_);
  work_.forget();
  hold_.discard();
  context_ = nullptr;
}

}  // namespace inject
