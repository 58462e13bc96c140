// The meeting of a wave's lanes for a shuffle or a vote.
#pragma once

#include "schedule/thread.h"

namespace emulator {

struct Wave {
  uint32_t absent = 0;  // Lanes that have ended or never were, or that wait at a barrier.
  uint32_t ended = 0;
  uint32_t meeting = 0;  // Lanes that have posted a value.
  __emulator::u64 values[kWaveSize];

  // Completes each exchange that has all the lanes that can still come, and adds its threads to `released`.
  void settle(Thread* lanes, Chain& released) {
    for (uint32_t unseen = meeting; unseen; unseen &= meeting) {
      const int leader = __builtin_ctz(unseen);
      unseen &= unseen - 1;
      const uint32_t mask = lanes[leader].state.mask;
      const uint32_t wanted = (mask | 1u << leader) & ~absent;
      // Lanes that are in another exchange, under another mask, have yet to come to this one.
      if ((wanted & ~meeting) || !same_mask(lanes, wanted, mask)) continue;
      meeting &= ~wanted;
      for (uint32_t left = wanted; left; left &= left - 1) {
        Thread& thread = lanes[__builtin_ctz(left)];
        values[__builtin_ctz(left)] = std::exchange(thread.state.value, wanted);
        released.add(thread);
      }
    }
  }

 private:
  static bool same_mask(const Thread* lanes, uint32_t among, uint32_t mask) {
    for (; among; among &= among - 1) {
      if (lanes[__builtin_ctz(among)].state.mask != mask) return false;
    }
    return true;
  }
};

}  // namespace emulator
