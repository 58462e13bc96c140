// The faults that damage data. Each acts on the allocations that a kernel's arguments point into.
#pragma once

#include <cstdint>
#include <memory>
#include <unordered_set>
#include <vector>

#include "memory/allocation.h"

namespace emulator {

class Corruption {
 public:
  static bool wanted(int device);
  Corruption(int device, std::vector<std::shared_ptr<Allocation>> targets, bool cooperative);

  void kernel_starts();
  void thread_pauses();
  void kernel_ends();
  bool tracks_atomics() const { return stale_barrier_; }
  void note_atomic(uintptr_t address);
  void barrier_opens();

 private:
  struct Target {
    std::shared_ptr<Allocation> allocation;
    std::vector<char> lost_page;
    std::vector<uint32_t> at_last_barrier;
  };
  struct HiddenWrite {
    uint32_t* at;
    uint32_t stale, fresh;
  };
  void reveal_writes();

  const int device_;
  const bool stale_barrier_;
  std::vector<Target> targets_;
  std::vector<HiddenWrite> hidden_;
  std::unordered_set<uintptr_t> atomics_;
};

// A copy from the device to the host, as the faults leave it.
void copy_to_host(int device, char* to, const char* from, size_t bytes);

}  // namespace emulator
