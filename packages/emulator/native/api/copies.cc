// The calls that copy and fill memory.
#include <cstring>

#include "api/runtime.h"
#include "memory/corruption.h"
#include "schedule/transfer.h"

namespace emulator {
namespace {

// Keeps the memory of a transfer alive until it is done.
using Owner = std::shared_ptr<const void>;

Owner device_range(Runtime& state, const void* start, size_t bytes) {
  if (auto allocation = state.allocation_at(start, bytes)) return allocation;
  for (const auto& [handle, loaded] : state.modules.all()) {
    if (loaded.module->holds_data(start, bytes)) return loaded.module;
  }
  throw Status::kInvalidValue;
}

// Null for pageable memory.
Owner host_range(Runtime& state, const void* start, size_t bytes) {
  require(start != nullptr);
  return state.allocation_at(start) ? device_range(state, start, bytes) : nullptr;
}

}  // namespace

// Pageable memory is read before the call returns, so the caller may reuse it.
EXPORT Status hipMemcpyHtoDAsync(char* to, const char* from, size_t bytes, Handle stream) {
  return enter(__func__, [&](Runtime& state) {
    if (bytes == 0) return;
    const Owner target = device_range(state, to, bytes);
    Owner source = host_range(state, from, bytes);
    if (!source) {
      const auto staged = std::make_shared<std::vector<char>>(from, from + bytes);
      from = staged->data();
      source = staged;
    }
    const auto copy = [to, from, bytes, target, source] { memmove(to, from, bytes); };
    state.context_of(*state.stream(stream)).need_copy_queue(kToDevice, bytes);
    state.submit(stream, std::make_unique<Transfer>(kToDevice, bytes, copy));
  });
}

// Into pageable memory the call returns only when the copy is done, as it does on hardware.
EXPORT Status hipMemcpyDtoHAsync(char* to, const char* from, size_t bytes, Handle stream) {
  return enter(__func__, [&](Runtime& state) {
    if (bytes == 0) return;
    const Owner source = device_range(state, from, bytes);
    const Owner target = host_range(state, to, bytes);
    const auto copy = [to, from, bytes, target, source] { copy_to_host(to, from, bytes); };
    state.context_of(*state.stream(stream)).need_copy_queue(kToHost, bytes);
    const Point done = state.submit(stream, std::make_unique<Transfer>(kToHost, bytes, copy));
    if (target) return;
    state.wait({done});
    state.context_of(*done.stream).require_healthy();
  });
}

EXPORT Status hipMemcpyDtoDAsync(char* to, const char* from, size_t bytes, Handle stream) {
  return enter(__func__, [&](Runtime& state) {
    if (bytes == 0) return;
    const auto copy = [=, target = device_range(state, to, bytes),
                       source = device_range(state, from, bytes)] { memmove(to, from, bytes); };
    state.submit(stream, std::make_unique<Transfer>(kWithinDevice, bytes, copy));
  });
}

EXPORT Status hipMemsetD32Async(char* to, uint32_t value, size_t count, Handle stream) {
  return enter(__func__, [&](Runtime& state) {
    if (count == 0) return;
    require(count <= SIZE_MAX / sizeof value);
    const size_t bytes = count * sizeof value;
    const auto fill = [=, target = device_range(state, to, bytes)] {
      memcpy(to, &value, sizeof value);
      for (size_t done = sizeof value; done < bytes;) {
        const size_t more = std::min({done, bytes - done, size_t{16} << 10});
        memcpy(to + done, to, more);
        done += more;
      }
    };
    state.submit(stream, std::make_unique<Transfer>(kWithinDevice, bytes, fill));
  });
}

}  // namespace emulator
