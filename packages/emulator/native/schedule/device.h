// One emulated GPU, as the engine's thread sees it. Other threads read only `index` and `error`.
#pragma once

#include <atomic>

#include "schedule/dispatcher.h"
#include "settings.h"
#include "status.h"

namespace emulator {

// Transfers over different links overlap; those over one take turns. `kToPeer + n` leads to device n.
enum Link { kToDevice, kToHost, kWithinDevice, kToPeer, kLinks = kToPeer + kMostDevices };

struct Device {
  explicit Device(int index) : index(index) {}

  // How long its units or its memory take for what a sound device does in `usual`.
  Nanoseconds time_for(Nanoseconds usual) const {
    return broken(Fault::kSlowDevice, index) ? usual + usual / 2 : usual;
  }

  const int index;
  std::atomic<Status> error{Status::kSuccess};  // A kernel's trap, which stays.
  Dispatcher dispatcher{index};
  Nanoseconds link_busy_until[kLinks] = {};
};

}  // namespace emulator
