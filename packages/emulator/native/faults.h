// The things that GPU_SDK_EMULATOR_FAULT can break. src/faults.ts describes each.
#pragma once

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

bool broken(Fault fault);

}  // namespace emulator
