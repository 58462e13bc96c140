#include "api/usage.h"

#include <cstdio>
#include <cstdlib>

#include "api/runtime.h"
#include "settings.h"

namespace emulator {
namespace {

using Counts = std::map<std::string_view, uint64_t>;

Counts live_counts(const Runtime& state) {
  uint64_t bytes[3] = {};
  for (const auto& [start, allocation] : state.allocations) {
    bytes[static_cast<int>(allocation->kind)] += allocation->mapping.size();
  }
  return {{"streams", state.streams.all().size()},
          {"events", state.events.all().size()},
          {"modules", state.modules.all().size()},
          {"images", state.images.all().size()},
          {"allocations", state.allocations.size()},
          {"deviceBytes", bytes[static_cast<int>(MemoryKind::kDevice)]},
          {"pinnedBytes", bytes[static_cast<int>(MemoryKind::kPinned)]},
          {"managedBytes", bytes[static_cast<int>(MemoryKind::kManaged)]}};
}

std::string to_json(const Counts& counts) {
  std::string members;
  for (const auto& [name, count] : counts) {
    members += (members.empty() ? "\"" : ",\"") + std::string(name) + "\":" + std::to_string(count);
  }
  return "{" + members + "}";
}

void write_usage() {
  Runtime& state = runtime();
  std::lock_guard lock(state.mutex);
  FILE* file = fopen(settings().usage_path.c_str(), "ae");
  if (!file) return perror("gpu emulator: GPU_SDK_EMULATOR_USAGE");
  fprintf(file, "{\"schemaVersion\":1,\"live\":%s,\"calls\":%s}\n", to_json(live_counts(state)).c_str(),
          to_json(state.calls).c_str());
  fclose(file);
}

}  // namespace

void write_usage_at_exit() { atexit(write_usage); }

// One of the counts under `live`, while the process runs.
EXPORT Status gpuEmulatorLive(size_t* count, const char* name) {
  return enter(__func__, [&](Runtime& state) {
    const Counts counts = live_counts(state);
    require(name && counts.count(name));
    out(count) = counts.at(name);
  });
}

}  // namespace emulator
