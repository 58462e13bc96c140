#include "api/runtime.h"

#include <dlfcn.h>

#include <cstdlib>

#include "api/usage.h"
#include "schedule/engine.h"
#include "settings.h"

namespace emulator {
namespace {

// As AMD's runtime does when it starts. Spaces separate the libraries, unless a backslash comes first. There
// is no table of HSA's functions to give a tool, so only our own library is started, which needs none.
void load_tools() {
  const char* listed = getenv("HSA_TOOLS_LIB");
  std::vector<std::string> paths(1);
  for (const char* at = listed ? listed : ""; *at; ++at) {
    if (*at == ' ') {
      paths.emplace_back();
    } else {
      paths.back() += *at == '\\' && at[1] ? *++at : *at;
    }
  }
  for (const std::string& path : paths) {
    void* tool = path.find("/libgpu-inject.so") == path.npos ? nullptr : dlopen(path.c_str(), RTLD_NOW);
    using OnLoad = bool (*)(void*, uint64_t, uint64_t, const char* const*);
    if (void* entry = tool ? dlsym(tool, "OnLoad") : nullptr)
      reinterpret_cast<OnLoad>(entry)(nullptr, 0, 0, nullptr);
  }
}

}  // namespace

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
  load_tools();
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
