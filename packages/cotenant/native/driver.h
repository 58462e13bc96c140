// The CUDA driver, opened at run time.
#pragma once

#include <stdexcept>

#include "vendor.h"

namespace cotenant::cu {

struct Driver {
#define COTENANT_FIELD(field, symbol, ...) Status (*field)(__VA_ARGS__);
  COTENANT_DRIVER_FUNCTIONS(COTENANT_FIELD)
#undef COTENANT_FIELD
};

}  // namespace cotenant::cu

namespace cotenant {

inline cu::Driver driver;

// Fills `driver`, or throws.
void open_driver();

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

}  // namespace cotenant
