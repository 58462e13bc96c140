// The emulator's stand-in for a profiler. It writes the lines that src/library/launch-log.ts of @gpu/inject
// reads.
#pragma once

#include "schedule/launch.h"

namespace emulator {

// Writes down a launch that has just ended, if GPU_SDK_EMULATOR_LAUNCHES names a folder. Only the engine's
// thread calls it, and before the host can see the end, so a crash loses no launch that the host waited for.
void log_launch(const Launch& launch);
// Says that the process has taken up the launcher's latest hold.
void log_visit(uint64_t visit);

// A visible device's UUID, as the log writes it.
std::string uuid_digits(int device);

}  // namespace emulator
