// What the runtime says will fit. Unless a fault is set, the dispatcher agrees.
#pragma once

#include "faults.h"
#include "hardware.h"

namespace emulator {

inline uint64_t claimed_blocks_per_unit(const Resources& block) {
  const uint64_t blocks = Resources().room_for(block);
  return blocks + (blocks > 0 && broken(Fault::kOverreportOccupancy));
}

inline uint64_t largest_cluster() { return broken(Fault::kNoClusters) ? 1 : kMaxClusterSize; }

}  // namespace emulator
