// One emulated GPU, as the engine's thread sees it. Other threads read only `index` and `error`.
#pragma once

#include <atomic>

#include "schedule/dispatcher.h"
#include "status.h"

namespace emulator {

// Transfers over different links overlap; those over one take turns.
enum Link { kToDevice, kToHost, kWithinDevice, kLinks };

struct Device {
  explicit Device(int index) : index(index) {}

  const int index;
  std::atomic<Status> error{Status::kSuccess};  // A kernel's trap, which stays.
  Dispatcher dispatcher{index};
  Nanoseconds link_busy_until[kLinks] = {};
};

}  // namespace emulator
