// Units that a launcher takes away. Each process has a device of its own, so no other process can hold them.
// The file that GPU_SDK_EMULATOR_HOLD names has one line: a visit's number, a device's UUID, and the units'
// ids.
#pragma once

#include <cstdint>
#include <optional>

namespace emulator {

struct Hold {
  // 0 while nothing has been asked for.
  uint64_t visit = 0;
  uint32_t unit_mask = 0;
};

// What the file now asks of this device.
std::optional<Hold> read_hold(int device);

}  // namespace emulator
