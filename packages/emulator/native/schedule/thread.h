// A GPU thread, and how long it rests when it waits.
#pragma once

#include <utility>

#include "hardware.h"
#include "schedule/fiber.h"

namespace emulator {

struct Thread {
  __emulator::ThreadState state;
  Thread* next;
  Triple index;
  uint32_t rank;
  bool started;
  uint64_t wait_site;
  Nanoseconds waiting_since;  // 0 when it is not waiting.
  Fiber fiber;

  // A plain sleep is exact. Thousands of threads that look at a flag every microsecond would take far longer
  // to emulate than they run, so one that polls rests for a 64th of the time that it has been waiting, and is
  // late by no more than that. With few threads on the device it rests less, since they are cheap.
  Nanoseconds rest(Nanoseconds now, uint64_t threads_on_device) {
    constexpr Nanoseconds kShortestPoll = 256;
    constexpr Nanoseconds kRestPerThread = 1000;
    constexpr Nanoseconds kLongestLoneRest = 5000000;
    const bool sleeps = state.request == __emulator::Request::kSleep;
    const bool polled = std::exchange(state.polls, 0) > 0;
    const bool moved_on = sleeps && std::exchange(wait_site, state.site) != state.site;
    if (std::exchange(state.progressed, false) || moved_on || !polled || !waiting_since) waiting_since = now;
    const Nanoseconds asked = sleeps ? std::max<Nanoseconds>(state.value, kStepTime) : kShortestPoll;
    const Nanoseconds waited = now - waiting_since;
    const Nanoseconds for_crowd = std::min(waited / 64, threads_on_device * kRestPerThread);
    return std::max({asked, for_crowd, std::min(waited / 256, kLongestLoneRest)});
  }
};

// Threads of one block that run one after another, at one time.
struct Chain {
  Thread* first = nullptr;
  Thread* last = nullptr;

  void add(Thread& thread) {
    thread.next = nullptr;
    (first ? last->next : first) = &thread;
    last = &thread;
  }
  Thread* take() { return std::exchange(first, nullptr); }
};

}  // namespace emulator
