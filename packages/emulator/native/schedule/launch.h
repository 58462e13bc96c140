// One launch of a kernel, and its grid barrier.
#pragma once

#include <optional>

#include "image/module.h"
#include "memory/corruption.h"
#include "schedule/command.h"

namespace emulator {

class Block;

struct Shape {
  Triple grid, block;
  Triple cluster{1, 1, 1};
  uint64_t dynamic_shared = 0;
  bool cooperative = false;
};

class Launch : public Command {
 public:
  Launch(std::shared_ptr<const Module> module, const Kernel& kernel, const Shape& shape, void** parameters);

  void start() override;
  const char* arguments() const { return arguments_.front().bytes; }
  // Blocks are dispatched cluster by cluster. This is the position of the nth in the grid.
  Triple block_index(uint64_t nth) const;
  void arrive_at_barrier(Block& block);

  const std::shared_ptr<const Module> module;
  const Kernel& kernel;
  const Shape shape;
  const uint64_t blocks;
  const Resources needs;
  std::optional<Corruption> corruption;

  uint64_t visit = 0;  // That of the hold beside which it ran, unless the hold changed meanwhile.
  uint32_t first_die = 0;
  Nanoseconds ready_at = 0;
  Nanoseconds started_at = 0;  // When its first block was placed.
  uint64_t turn = 0;           // How many turns of the groups have passed, where blocks are dealt in turn.
  uint64_t dispatched = 0;
  uint64_t retired = 0;

 private:
  struct alignas(64) Line {
    char bytes[64];
  };
  // Two barriers can be open at once only when one leaks.
  struct Barrier {
    uint64_t arrived = 0;
    std::vector<Block*> waiting;
  };

  std::vector<Line> arguments_;
  Barrier barriers_[2];
};

}  // namespace emulator
