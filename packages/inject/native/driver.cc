#include "driver.h"

#include <dlfcn.h>

#include <cstring>
#include <string>

#include "run-state.h"

namespace inject {

void open_driver(bool with_partitions) {
  void* library = dlopen("libcuda.so.1", RTLD_NOW);
  if (!library) throw std::runtime_error(dlerror());
  const std::string needed = with_partitions ? "550" : "535";
#define INJECT_FIND(field, symbol, ...)                                             \
  driver.field = reinterpret_cast<decltype(driver.field)>(dlsym(library, #symbol)); \
  if (!driver.field)                                                                \
    throw std::runtime_error("The CUDA driver has no " #symbol "; " + needed + " or newer is needed.");
  INJECT_DRIVER_FUNCTIONS(INJECT_FIND)
  if (!with_partitions) return;
  INJECT_PARTITION_FUNCTIONS(INJECT_FIND)
#undef INJECT_FIND
}

bool is_planned_device(int device) {
  unsigned char uuid[sizeof plan->device_uuid];
  return driver.device_uuid(uuid, device) == cu::success && memcmp(uuid, plan->device_uuid, sizeof uuid) == 0;
}

bool is_on_planned_device() {
  int device;
  return driver.context_device(&device) == cu::success && is_planned_device(device);
}

bool is_capturing(cu::Handle stream) {
  int status = 0;
  return driver.stream_capturing(stream, &status) != cu::success || status != 0;
}

void require(cu::Status status, const char* action) {
  if (status == cu::success) return;
  const char* name = nullptr;
  driver.error_name(status, &name);
  throw std::runtime_error(std::string("Could not ") + action + ": " + (name ? name : "unknown status") +
                           ".");
}

}  // namespace inject
