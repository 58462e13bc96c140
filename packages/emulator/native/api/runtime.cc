#include "api/runtime.h"

#include "api/usage.h"
#include "schedule/engine.h"
#include "settings.h"

namespace emulator {

// Never destroyed, so that the process can exit while other threads call.
Runtime& runtime() {
  static Runtime* const instance = new Runtime;
  return *instance;
}

Runtime::Runtime() {
  for (size_t index = 0; index < settings().visible_devices.size(); ++index) {
    contexts.push_back(std::make_unique<Context>(index));
  }
  if (!settings().usage_path.empty()) write_usage_at_exit();
}

void Runtime::admit(std::string_view function) {
  const uint64_t nth = ++calls[function];
  const Settings& set = settings();
  require(set.valid);
  require(nth != set.failing_call || function != set.failing_function,
          static_cast<Status>(set.failing_status));
  const bool needs_no_device = function == "hipDriverGetVersion" || function == "hipRuntimeGetVersion";
  require(!contexts.empty() || needs_no_device, Status::kNoDevice);
}

Context& Runtime::context(int device) {
  require(device >= 0 && size_t(device) < contexts.size(), Status::kInvalidDevice);
  return *contexts[device];
}

const std::shared_ptr<Stream>& Runtime::stream(Handle handle) {
  return handle ? streams.get(handle, Status::kContextIsDestroyed) : current().null_stream;
}

Point Runtime::submit(Handle handle, std::unique_ptr<Command> command) {
  const auto& target = stream(handle);
  return context_of(*target).submit(target, std::move(command));
}

std::shared_ptr<Allocation> Runtime::allocation_at(const void* start, size_t bytes) const {
  const auto above = allocations.upper_bound(start);
  if (above == allocations.begin()) return nullptr;
  const auto& allocation = std::prev(above)->second;
  return allocation->mapping.holds(start, bytes) ? allocation : nullptr;
}

void Runtime::wait(const std::vector<Point>& points) {
  mutex.unlock();
  engine().wait(points);
  mutex.lock();
}

}  // namespace emulator
