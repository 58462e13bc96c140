// An emulated unit: its limits, how its resources are granted, and what work costs in virtual time.
#pragma once

#include <emulator/abi.h>

#include <algorithm>
#include <cstdint>

namespace emulator {

using __emulator::kWaveSize;
using __emulator::Triple;
using Nanoseconds = uint64_t;

constexpr uint32_t kThreadsPerBlock = 1024;
constexpr uint32_t kThreadsPerUnit = 2048;
constexpr uint32_t kBlocksPerUnit = 16;
constexpr uint32_t kRegistersPerUnit = 65536;
constexpr uint32_t kSharedPerUnit = 65536;
constexpr uint32_t kDefaultRegisters = 16;
constexpr uint32_t kMaxClusterSize = 16;
constexpr int kHighestPriority = -1;
constexpr int kLowestPriority = 1;

constexpr Nanoseconds kStepTime = 32;  // Of a unit, to start a thread or to take it once round a loop.
constexpr Nanoseconds kCommandLatency = 2000;
constexpr Nanoseconds kGridBarrierTime = 1000;
constexpr Nanoseconds kGridBarrierTimePerBlock = 8;
constexpr uint64_t kLinkBytesPerNanosecond = 4;
constexpr uint64_t kPeerBytesPerNanosecond = 8;
constexpr uint64_t kDeviceBytesPerNanosecond = 16;

constexpr uint64_t divide_up(uint64_t amount, uint64_t step) { return amount / step + (amount % step != 0); }

// Saturates, so that no shape wraps round to a small one.
inline uint64_t volume(Triple shape) {
  uint64_t product;
  return __builtin_mul_overflow(uint64_t{shape.x} * shape.y, shape.z, &product) ? UINT64_MAX : product;
}

inline Triple position_of(uint64_t rank, Triple shape) {
  return {uint32_t(rank % shape.x), uint32_t(rank / shape.x % shape.y), uint32_t(rank / shape.x / shape.y)};
}

inline bool divides(Triple part, Triple whole) {
  return volume(part) > 0 && whole.x % part.x == 0 && whole.y % part.y == 0 && whole.z % part.z == 0;
}

// What a block takes, or what a unit has left.
struct Resources {
  uint64_t blocks = kBlocksPerUnit;
  uint64_t waves = kThreadsPerUnit / kWaveSize;
  uint64_t registers = kRegistersPerUnit;
  uint64_t shared = kSharedPerUnit;

  // Threads come in whole waves. Nothing else is rounded, and nothing is reserved.
  static Resources of_block(uint64_t threads, uint32_t registers_per_thread, uint64_t shared) {
    const uint64_t waves = divide_up(threads, kWaveSize);
    return {1, waves, waves * kWaveSize * registers_per_thread, shared};
  }

  uint64_t room_for(const Resources& block) const {
    const uint64_t room = std::min({blocks, waves / block.waves, registers / block.registers});
    return block.shared ? std::min(room, shared / block.shared) : room;
  }

  void add(const Resources& block, int count) {
    blocks += count * block.blocks;
    waves += count * block.waves;
    registers += count * block.registers;
    shared += count * block.shared;
  }
};

}  // namespace emulator
