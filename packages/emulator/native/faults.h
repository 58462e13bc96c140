// The things that GPU_SDK_EMULATOR_FAULT can break. src/faults.ts describes each.
#pragma once

#include <cstdint>

#define EMULATOR_FAULTS(X)                            \
  X(kOverreportOccupancy, "overreport-occupancy")     \
  X(kOverreportClusters, "overreport-clusters")       \
  X(kAcceptBadCluster, "accept-bad-cluster")          \
  X(kShareHeldUnits, "share-held-units")              \
  X(kAcceptOversizedGrid, "accept-oversized-grid")    \
  X(kSerializeStreams, "serialize-streams")           \
  X(kConcurrentCooperative, "concurrent-cooperative") \
  X(kSingleQueue, "single-queue")                     \
  X(kIgnorePriority, "ignore-priority")               \
  X(kWrongRank, "wrong-rank")                         \
  X(kLeakyBarrier, "leaky-barrier")                   \
  X(kStaleBarrier, "stale-barrier")                   \
  X(kLostWrite, "lost-write")                         \
  X(kSwapPages, "swap-pages")                         \
  X(kLostMappedWrite, "lost-mapped-write")            \
  X(kSwapMappedPages, "swap-mapped-pages")            \
  X(kLostCopy, "lost-copy")                           \
  X(kSwapCopy, "swap-copy")                           \
  X(kManagedStaysOnHost, "managed-stays-on-host")     \
  X(kWrongUnit, "wrong-unit")                         \
  X(kSlowUnit, "slow-unit")                           \
  X(kSlowDevice, "slow-device")                       \
  X(kStuckBit, "stuck-bit")                           \
  X(kAliasedPages, "aliased-pages")                   \
  X(kSlowLink, "slow-link")                           \
  X(kNoLink, "no-link")                               \
  X(kCorruptLink, "corrupt-link")                     \
  X(kFailAllocation, "fail-allocation")               \
  X(kNoManagedMemory, "no-managed-memory")            \
  X(kNoCooperativeLaunch, "no-cooperative-launch")    \
  X(kNoClusters, "no-clusters")                       \
  X(kHang, "hang")                                    \
  X(kCrash, "crash")

namespace emulator {

enum class Fault {
#define X(id, name) id,
  EMULATOR_FAULTS(X)
#undef X
};

// A device is given by its index among the visible ones.
bool broken(Fault fault, int device);
bool unit_broken(Fault fault, int device, uint32_t unit_id);
// A fault on a device breaks its link with the next device, in both directions.
bool link_broken(Fault fault, int device, int peer);

}  // namespace emulator
