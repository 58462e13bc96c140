// What the runtime says will fit. Unless a fault is set, the dispatcher agrees.
#pragma once

#include "faults.h"
#include "hardware.h"

namespace emulator {

inline uint64_t claimed_blocks_per_unit(const Resources& block, int device) {
  const uint64_t blocks = Resources().room_for(block);
  return blocks + (blocks > 0 && broken(Fault::kOverreportOccupancy, device));
}

inline uint64_t largest_cluster(int device) {
  return broken(Fault::kNoClusters, device) ? 1 : kMaxClusterSize;
}

}  // namespace emulator
