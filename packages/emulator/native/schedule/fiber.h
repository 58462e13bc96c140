// Runs a GPU thread until it suspends.
//
// All threads run on one stack, and a suspended one keeps a copy of the few hundred bytes that it was using.
// So a thread costs no mapping and no page, and its locals are private to it, as they are on a GPU.
// Only kernels run on that stack, and they are not instrumented, so sanitizers need to know nothing of it.
#pragma once

#include <vector>

// Marks one of our functions that a kernel calls.
#define ON_KERNEL_STACK __attribute__((no_sanitize("address", "undefined")))

extern "C" void emulator_fiber_suspend();

namespace emulator {

class Fiber {
 public:
  // Each returns false once the thread has returned from its kernel.
  bool start(void (*entry)(const char*), const char* arguments);
  bool resume();

  // For the signal handler: makes the interrupted thread end as soon as the handler returns.
  static void abandon(void* signal_context);

 private:
  bool keep(const char* stack_pointer);

  std::vector<char> saved_;
};

}  // namespace emulator
