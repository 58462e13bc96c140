// Device, pinned and managed memory. Each allocation is on its device's books for as long as it lives.
#pragma once

#include "memory/mapping.h"

namespace emulator {

enum class MemoryKind { kDevice, kPinned, kManaged };

class Allocation {
 public:
  Allocation(MemoryKind kind, int device, size_t bytes);
  ~Allocation();

  // Undoes any write to the stuck bit, if this holds it. Whatever reads the memory calls this first.
  void restore_stuck_bit() const {
    if (stuck_byte_) *stuck_byte_ |= kStuckBit;
  }

  const MemoryKind kind;
  const int device;
  const Mapping mapping;
  bool pages_swapped = false;  // By a fault, which does it once.

 private:
  static constexpr char kStuckBit = 1 << 5;
  void place_defects(size_t offset);

  char* stuck_byte_ = nullptr;
};

}  // namespace emulator
