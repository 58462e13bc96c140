// The CUDA driver, opened at run time.
#pragma once

#include <stdexcept>

#include "vendor.h"

namespace inject::cu {

struct Driver {
#define INJECT_FIELD(field, symbol, ...) Status (*field)(__VA_ARGS__);
  INJECT_DRIVER_FUNCTIONS(INJECT_FIELD)
  INJECT_PARTITION_FUNCTIONS(INJECT_FIELD)
#undef INJECT_FIELD
};

}  // namespace inject::cu

namespace inject {

inline cu::Driver driver;

// Fills `driver`, or throws.
void open_driver(bool with_partitions);

// Whether the launcher's plans are for this device, or for that of the current context.
bool is_planned_device(int device);
bool is_on_planned_device();

// Whether work for this stream only joins a graph.
bool is_capturing(cu::Handle stream);

// Throws, with the driver's name for the status, unless it is success.
void require(cu::Status status, const char* action);

// Makes a context current on this thread for a while.
class InContext {
 public:
  explicit InContext(cu::Handle context) : pushed_(driver.context_push(context) == cu::success) {}
  InContext(const InContext&) = delete;
  ~InContext() {
    if (cu::Handle context; pushed_) driver.context_pop(&context);
  }

 private:
  bool pushed_;
};

}  // namespace inject
