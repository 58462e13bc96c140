// Virtual time, and what is due when. Things due at the same time happen in the order they were planned.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "hardware.h"

namespace emulator {

class Timeline {
 public:
  Nanoseconds now() const { return now_; }
  bool empty() const { return heap_.empty(); }
  Nanoseconds next() const { return heap_.front().time; }

  void plan(Nanoseconds time, int device, std::function<void()> action) {
    heap_.push_back({std::max(time, now_), planned_++, device, std::move(action)});
    std::push_heap(heap_.begin(), heap_.end(), Later());
  }

  void run_next() {
    std::pop_heap(heap_.begin(), heap_.end(), Later());
    const Entry entry = std::move(heap_.back());
    heap_.pop_back();
    now_ = entry.time;
    entry.action();
  }

  // With nothing planned, the clock stands still.
  void advance_towards(Nanoseconds time) {
    if (!empty()) now_ = std::clamp(time, now_, next());
  }

  void cancel(int device) {
    const auto doomed = [&](const Entry& entry) { return entry.device == device; };
    heap_.erase(std::remove_if(heap_.begin(), heap_.end(), doomed), heap_.end());
    std::make_heap(heap_.begin(), heap_.end(), Later());
  }

 private:
  struct Entry {
    Nanoseconds time;
    uint64_t order;
    int device;
    std::function<void()> action;
  };
  struct Later {
    bool operator()(const Entry& a, const Entry& b) const {
      return a.time != b.time ? a.time > b.time : a.order > b.order;
    }
  };

  std::vector<Entry> heap_;
  Nanoseconds now_ = 1000000;  // Kernels use 0 for a time that has not been taken.
  uint64_t planned_ = 0;
};

}  // namespace emulator
