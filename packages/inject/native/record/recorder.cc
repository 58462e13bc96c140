#include "record/recorder.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "subscription.h"

namespace inject {
namespace {

// Some 300 records. CUPTI gives a buffer back only once all its kernels have ended, and a busy program always
// has some queued. So this is what such a program loses in a crash, beside the time since the last flush.
constexpr size_t buffer_bytes = 64 << 10;

// The program's own threads flush for at most one part in this many of the time, after a start of this much.
constexpr int time_per_flush_time = 2000;
constexpr Clock::duration largest_allowance = Milliseconds(20);

// A flush that is stuck behind a lock of the driver's must not stop the program for ever.
constexpr Milliseconds longest_wait_for_flush(2000);

int64_t monotonic_ns() { return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count(); }

// The thread may lose its processor between two readings, so the closest pair of several counts.
int64_t clock_offset_ns() {
  int64_t offset = 0, least_gap = INT64_MAX;
  for (int attempt = 0; attempt < 8; attempt++) {
    uint64_t theirs = 0;
    const int64_t before = monotonic_ns();
    cupti_api.timestamp(&theirs);
    const int64_t gap = monotonic_ns() - before;
    if (gap < least_gap) least_gap = gap, offset = before + gap / 2 - static_cast<int64_t>(theirs);
  }
  return offset;
}

bool is_our_kernel(const char* name) {
  const std::string_view own[] = {"hold_idle", "hold_memory", "cotenant_visit"};
  return plan && name && std::find(std::begin(own), std::end(own), name) != std::end(own);
}

}  // namespace

bool Recorder::wants(Role role) {
  return is_launch(role) || role == Role::waits_for_context || role == Role::waits_for_work ||
         role == Role::begins_capture || role == Role::ends_capture || role == Role::may_end_context;
}

void Recorder::enable() {
  // CUPTI passes nothing of ours to these two.
  static Recorder* const self = this;
  const auto give = [](uint8_t** buffer, size_t* bytes, size_t* most_records) {
    *buffer = static_cast<uint8_t*>(malloc(buffer_bytes));
    *bytes = *buffer ? buffer_bytes : 0;
    *most_records = 0;
  };
  const auto receive = [](cu::Handle, uint32_t, uint8_t* buffer, size_t, size_t used) {
    self->take(buffer, used);
    free(buffer);
  };
  int status = cupti_api.register_buffers(give, receive);
  if (status == cupti::success) status = cupti_api.enable_records(cupti::concurrent_kernel);
  if (status == cupti::other_subscriber) throw std::runtime_error(beside_profiler);
  if (status != cupti::success)
    throw std::runtime_error("CUPTI will not record kernels here: " + cupti_status_name(status) + ".");
}

void Recorder::open() {
  const std::lock_guard<std::mutex> guard(log_mutex_);
  log_.describe_devices();
  clock_offset_ns_ = clock_offset_ns();
  run_state->recorders++;
}

void Recorder::before_call(Role role) {
  if (role == Role::may_end_context && launched_since_wait_) flush();
}

void Recorder::after_call(Role role, const cupti::CallbackData& data) {
  const bool succeeded = *data.result == cu::success;
  if (role == Role::begins_capture) captures_ += succeeded;
  // A capture that went wrong ends too.
  if (role == Role::ends_capture && captures_ > 0) captures_--;
  // A wait that fails often comes just before a crash.
  if (role == Role::waits_for_context || role == Role::waits_for_work || role == Role::may_end_context)
    flush_after_wait();
  if (!is_launch(role) || !succeeded) return;

  launched_since_wait_ = true;
  // A launch that is captured runs no kernel. Those beside it go uncounted too, so the count is never too
  // high.
  if (captures_ > 0) return;
  if (role == Role::launch_graph) {
    last_graph_call_ = data.correlation;
  } else {
    calls_++;
    run_state->launch_calls++;
  }
}

void Recorder::begin_visit(u64 visit) {
  flush();
  const std::lock_guard<std::mutex> guard(log_mutex_);
  log_.add_visit(visit);
  log_.write();
}

void Recorder::flush() {
  const std::unique_lock<std::timed_mutex> lock(flush_mutex_, longest_wait_for_flush);
  if (lock && !finished_ && captures_ == 0) cupti_api.flush(0);
}

// A worker that Python forks waits for its results and calls _exit at once, long before the next periodic
// flush.
void Recorder::flush_after_wait() {
  if (captures_ > 0 || !launched_since_wait_.exchange(false)) return;
  const auto began = Clock::now();
  {
    const std::lock_guard<std::mutex> guard(allowance_mutex_);
    allowance_ = std::min(allowance_ + (began - allowance_at_) / time_per_flush_time, largest_allowance);
    allowance_at_ = began;
    if (allowance_.count() <= 0) return;
  }
  flush();
  const std::lock_guard<std::mutex> guard(allowance_mutex_);
  allowance_ -= Clock::now() - began;
}

void Recorder::take(uint8_t* buffer, size_t bytes) {
  const std::lock_guard<std::mutex> guard(log_mutex_);
  u64 calls = 0;
  for (cupti::KernelRecord* kernel = nullptr;
       bytes > 0 && cupti_api.next_record(buffer, bytes, &kernel) == cupti::success;) {
    if (kernel->kind != cupti::concurrent_kernel || is_our_kernel(kernel->name)) continue;
    calls += kernel->graph == 0;
    last_answered_ = std::max(last_answered_, kernel->correlation);
    // A kernel has no times if it has not ended, or if CUPTI had no room for them on the device.
    if (kernel->start == 0 || kernel->end < kernel->start || !log_.has_device(kernel->device)) {
      run_state->dropped++;
    } else {
      log_.add(*kernel, kernel->start + clock_offset_ns_, visits_.of(kernel->correlation));
    }
  }
  log_.write();
  answered_ += calls;
  run_state->calls_answered += calls;
  count_dropped();
}

void Recorder::count_dropped() {
  size_t dropped = 0;
  cupti_api.dropped_records(nullptr, 0, &dropped);
  answered_ += dropped;
  any_dropped_ |= dropped > 0;
  run_state->calls_answered += dropped;
  run_state->dropped += dropped;
}

void Recorder::note_displacement() {
  if (!finished_.exchange(true)) run_state->displaced++;
}

void Recorder::close() {
  const std::unique_lock<std::timed_mutex> lock(flush_mutex_, longest_wait_for_flush);
  if (!lock) return;
  const u64 calls = calls_;
  const uint32_t last_graph_call = last_graph_call_;
  const bool ours = !finished_.exchange(true);
  if (ours) cupti_api.flush(cupti::flush_forced);

  const std::lock_guard<std::mutex> guard(log_mutex_);
  log_.end_file();
  if (ours) count_dropped();
  // A profiler can take CUPTI's buffers or end its records, and leave the calls to be reported as before.
  const bool graph_unanswered = last_answered_ < last_graph_call && !any_dropped_;
  if (ours && (answered_ < calls || graph_unanswered)) run_state->displaced++;
  run_state->recorders_closed++;
}

}  // namespace inject
