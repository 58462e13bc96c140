// A resident block: it runs its threads, and answers what they ask for.
#pragma once

#include <memory>
#include <vector>

#include "memory/mapping.h"
#include "schedule/wave.h"

namespace emulator {

class Launch;

struct Unit {
  uint32_t id = 0;
  Resources free;
  int pinned = 0;              // Its blocks that a cluster or a CU mask keeps from moving.
  Nanoseconds busy_until = 0;  // Its blocks share its time, so their work adds up.
};

class Block {
 public:
  // A block is used again and again, to keep its memory.
  void begin(Launch& launch, uint64_t nth, Unit& unit);
  void open_barrier(Nanoseconds time);
  void move_to(Unit& unit) { unit_ = &unit; }
  Launch& launch() const { return *launch_; }
  Unit& unit() const { return *unit_; }

  uint64_t grid_barriers_met = 0;

 private:
  void plan(Nanoseconds time, Thread* threads);
  void run(Thread* threads);
  void enter();
  bool step(Thread& thread);
  void serve(Thread& thread);
  void carry_on();
  void fail();
  char* dynamic_shared() const;

  Launch* launch_ = nullptr;
  Unit* unit_ = nullptr;
  int device_ = 0;
  uint64_t nth_ = 0;
  Triple index_{};
  std::vector<Thread> threads_;
  std::vector<Wave> waves_;
  std::unique_ptr<Mapping> shared_;

  uint32_t size_ = 0;
  uint32_t alive_ = 0;
  uint32_t at_barrier_ = 0;
  uint32_t votes_ = 0;
  bool barrier_spans_grid_ = false;
  Nanoseconds work_done_at_ = 0;

  // What the threads of the running chain have asked for.
  Nanoseconds work_ = 0;
  Chain working_, resting_;
  Nanoseconds resting_until_ = 0;
};

}  // namespace emulator
