// The visit to which each launch call belongs, or 0 if its kernels did not have the planned units. Calls go
// by CUPTI's rising numbers, which the kernels' records repeat, so no two clocks have to agree.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>

namespace inject {

// Any thread may call it. It keeps only the calls at which the visit changes.
class Visits {
 public:
  void note(uint32_t call, uint64_t visit) {
    const std::lock_guard<std::mutex> guard(mutex_);
    if (const uint64_t before = find(call); before != visit) {
      // Another thread's later call may have come first.
      if (call < latest_) changes_.try_emplace(call + 1, before);
      changes_[call] = visit;
    }
    latest_ = std::max(latest_, call);
  }

  void clear_from(uint32_t call) {
    const std::lock_guard<std::mutex> guard(mutex_);
    changes_.erase(changes_.lower_bound(call), changes_.end());
    changes_[call] = 0;
  }

  uint64_t of(uint32_t call) {
    const std::lock_guard<std::mutex> guard(mutex_);
    return find(call);
  }

 private:
  uint64_t find(uint32_t call) const { return std::prev(changes_.upper_bound(call))->second; }

  std::mutex mutex_;
  std::map<uint32_t, uint64_t> changes_ = {{0, 0}};
  uint32_t latest_ = 0;
};

}  // namespace inject
