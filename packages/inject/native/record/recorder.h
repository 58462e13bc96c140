// Takes CUPTI's record of each kernel that the process runs, and writes it to the log.
//
// CUPTI keeps records in buffers until it is asked for them, and a process that crashes or calls _exit takes
// those with it. So the recorder asks often, and counts the program's launch calls, to know what is missing.
#pragma once

#include <atomic>
#include <mutex>

#include "calls.h"
#include "deadline.h"
#include "record/launch-log.h"
#include "record/visits.h"
#include "run-state.h"

namespace inject {

// A process has at most one, and any thread may call it.
class Recorder {
 public:
  // Whether it must be told of such calls.
  static bool wants(Role role);

  // Has CUPTI make records. It throws if CUPTI will not.
  void enable();
  // Called before the first launch, when the driver can answer questions.
  void open();

  void before_call(Role role);
  void after_call(Role role, const cupti::CallbackData& data);

  // Writes all that has ended, and then tells the launcher that the program has taken up this visit.
  void begin_visit(u64 visit);
  void note_visit(uint32_t call, u64 visit) { visits_.note(call, visit); }
  void note_no_visit_from(uint32_t call) { visits_.clear_from(call); }

  // Writes the buffers whose kernels have all ended.
  void flush();
  // Another tool has taken CUPTI, which is then left alone.
  void note_displacement();
  // At the process's exit. It waits for no kernel: one that has not ended counts as dropped.
  void close();

 private:
  void flush_after_wait();
  void take(uint8_t* buffer, size_t bytes);
  void count_dropped();

  // CUPTI calls `take` from within a flush, or from a thread of its own. So each has a lock.
  std::timed_mutex flush_mutex_;
  std::atomic<bool> finished_{false};

  // The time that the program's own threads may still spend on flushes.
  std::mutex allowance_mutex_;
  Clock::duration allowance_{};
  Clock::time_point allowance_at_{};

  Visits visits_;

  std::mutex log_mutex_;
  LaunchLog log_;
  // What to add to a time of CUPTI's, to have it on the monotonic clock.
  int64_t clock_offset_ns_ = 0;
  // The launch calls for which CUPTI has given a record or admitted a loss, and the latest call that has a
  // record.
  u64 answered_ = 0;
  uint32_t last_answered_ = 0;
  bool any_dropped_ = false;

  std::atomic<int> captures_{0};
  std::atomic<u64> calls_{0};
  std::atomic<uint32_t> last_graph_call_{0};
  std::atomic<bool> launched_since_wait_{false};
};

}  // namespace inject
