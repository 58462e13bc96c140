// Turns the signals that a kernel raises into page faults and statuses. All others go where they went before.
#pragma once

#include <cstdint>

#include "memory/pager.h"
#include "status.h"

namespace emulator {

// Shared between the engine's thread and its signal handler.
struct KernelTraps {
  volatile int device = kHost;  // Whose kernel is running, if any.
  volatile Status status = Status::kSuccess;
  const void* volatile address = nullptr;  // Of the access that gave `status`.
  volatile uint64_t paged_bytes = 0;
};
inline KernelTraps kernel_traps;

// Call it once, on the thread that runs kernels.
void catch_kernel_traps();

}  // namespace emulator
