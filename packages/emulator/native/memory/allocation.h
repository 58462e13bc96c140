// Device, pinned and managed memory. Each allocation is on its device's books for as long as it lives.
#pragma once

#include "memory/mapping.h"

namespace emulator {

enum class MemoryKind { kDevice, kPinned, kManaged };

class Allocation {
 public:
  Allocation(MemoryKind kind, int device, size_t bytes);
  ~Allocation();

  const MemoryKind kind;
  const int device;
  const Mapping mapping;
  bool pages_swapped = false;  // By a fault, which does it once.
};

}  // namespace emulator
