// The calls that allocate, free and place memory.
#include "api/runtime.h"
#include "memory/pager.h"
#include "schedule/transfer.h"
#include "settings.h"

namespace emulator {
namespace {

// Of hipMemoryAdvise.
enum Advice {
  kSetReadMostly = 1,
  kSetPreferredLocation = 3,
  kUnsetPreferredLocation = 4,
  kUnsetAccessedBy = 6
};

void allocate(Runtime& state, MemoryKind kind, void** pointer, size_t bytes) {
  out(pointer) = nullptr;
  state.current().require_healthy();
  if (bytes == 0) return;
  require(bytes < 1 << 20 || !broken(Fault::kFailAllocation, state.current_device), Status::kOutOfMemory);
  auto allocation = std::make_shared<Allocation>(kind, state.current_device, bytes);
  state.allocations[allocation->mapping.data()] = allocation;
  *pointer = allocation->mapping.data();
}

// As on hardware, a free waits for all that is running.
void free_allocation(Runtime& state, const void* pointer, bool pinned_only) {
  if (!pointer) return;
  const auto found = state.allocations.find(pointer);
  require(found != state.allocations.end() && (!pinned_only || found->second->kind == MemoryKind::kPinned));
  const auto allocation = found->second;
  state.allocations.erase(found);
  for (const auto& context : state.contexts) {
    const int device = context->device.index;
    if (allocation->kind != MemoryKind::kDevice || allocation->device == device)
      state.wait_for_device(device);
  }
}

std::shared_ptr<Allocation> managed_range(Runtime& state, const char* start, size_t bytes, int location) {
  auto allocation = state.allocation_at(start, bytes);
  require(bytes > 0 && allocation && allocation->kind == MemoryKind::kManaged);
  if (location != kHost) state.context(location);
  return allocation;
}

}  // namespace

EXPORT Status hipMemGetInfo(size_t* free, size_t* total) {
  return enter(__func__, [&](Runtime& state) {
    if (free) *free = pager().free_bytes(state.current_device);
    if (total) *total = settings().memory_bytes;
  });
}

EXPORT Status hipMalloc(void** pointer, size_t bytes) {
  return enter(__func__, [&](Runtime& state) { allocate(state, MemoryKind::kDevice, pointer, bytes); });
}

EXPORT Status hipHostMalloc(void** pointer, size_t bytes, unsigned) {
  return enter(__func__, [&](Runtime& state) { allocate(state, MemoryKind::kPinned, pointer, bytes); });
}

EXPORT Status hipMallocManaged(void** pointer, size_t bytes, unsigned flags) {
  return enter(__func__, [&](Runtime& state) {
    require(!broken(Fault::kNoManagedMemory, state.current_device), Status::kNotSupported);
    require(flags == 1 || flags == 2);
    allocate(state, MemoryKind::kManaged, pointer, bytes);
  });
}

EXPORT Status hipFree(void* pointer) {
  return enter(__func__, [&](Runtime& state) { free_allocation(state, pointer, false); });
}

EXPORT Status hipHostFree(void* pointer) {
  return enter(__func__, [&](Runtime& state) { free_allocation(state, pointer, true); });
}

EXPORT Status hipHostGetDevicePointer(void** on_device, void* on_host, unsigned flags) {
  return enter(__func__, [&](Runtime& state) {
    const auto allocation = state.allocation_at(on_host);
    require(flags == 0 && allocation && allocation->kind != MemoryKind::kDevice);
    out(on_device) = on_host;
  });
}

EXPORT Status hipMemAdvise(const char* start, size_t bytes, int advice, int location) {
  return enter(__func__, [&](Runtime& state) {
    require(advice >= kSetReadMostly && advice <= kUnsetAccessedBy);
    managed_range(state, start, bytes, advice < kSetPreferredLocation ? kHost : location);
    if (advice == kSetPreferredLocation || advice == kUnsetPreferredLocation) {
      pager().prefer_host(start, bytes, advice == kSetPreferredLocation && location == kHost);
    }
  });
}

EXPORT Status hipMemPrefetchAsync(const char* start, size_t bytes, int location, Handle stream) {
  return enter(__func__, [&](Runtime& state) {
    const auto move = [=, kept = managed_range(state, start, bytes, location)] {
      pager().prefetch(start, bytes, location);
    };
    state.submit(stream, std::make_unique<Transfer>(location == kHost ? kToHost : kToDevice, bytes, move));
  });
}

}  // namespace emulator
