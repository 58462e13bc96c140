// Places the blocks of running launches on a device's units.
#pragma once

#include <memory>
#include <vector>

#include "schedule/block.h"
#include "schedule/hold.h"

namespace emulator {

class Launch;

class Dispatcher {
 public:
  explicit Dispatcher(int device);

  void add(Launch& launch);
  void retire(Block& block);
  // Moves the blocks of each unit to the next unit of the same die.
  void move_blocks();
  void clear();
  uint64_t resident_threads() const { return resident_threads_; }

 private:
  void follow_launcher(Launch& launch);
  void dispatch_soon();
  void dispatch();
  bool must_wait(const Launch& launch) const;
  uint32_t roomiest_units(const Launch& launch) const;
  uint32_t units_in_turn(Launch& launch) const;
  uint64_t room(const Launch& launch, uint32_t unit_mask) const;
  void place_block(Launch& launch, uint32_t unit_mask);
  void complete(Launch& launch);

  const int device_;
  std::vector<Unit> units_;
  size_t last_unit_;
  Hold hold_;
  std::vector<Launch*> launches_;  // By priority, then by age.
  std::vector<std::unique_ptr<Block>> blocks_;
  std::vector<Block*> spare_blocks_;
  uint64_t resident_threads_ = 0;
  bool dispatch_planned_ = false;
};

}  // namespace emulator
