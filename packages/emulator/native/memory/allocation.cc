#include "memory/allocation.h"

#include "memory/pager.h"
#include "settings.h"

namespace emulator {

Allocation::Allocation(MemoryKind kind, int device, size_t bytes)
    : kind(kind), device(device), mapping(bytes) {
  if (kind == MemoryKind::kManaged) pager().manage(mapping);
  if (kind != MemoryKind::kDevice) return;
  // Buffers count as lying end to end, and the defects are in the middle of the device's memory.
  const uint64_t start = pager().reserve(device, bytes), middle = settings().memory_bytes / 2;
  if (start <= middle && middle < start + bytes) place_defects(middle - start);
}

void Allocation::place_defects(size_t offset) {
  if (broken(Fault::kStuckBit, device)) stuck_byte_ = mapping.data() + offset;
  // This size suits every host's pages.
  constexpr size_t kPage = 64 << 10;
  const size_t pages = mapping.size() / kPage;
  if (broken(Fault::kAliasedPages, device) && pages >= 2) {
    mapping.alias(std::min(offset / kPage, pages - 2) * kPage, kPage);
  }
}

Allocation::~Allocation() {
  if (kind == MemoryKind::kDevice) pager().release(device, mapping.size());
  if (kind == MemoryKind::kManaged) pager().forget(mapping);
}

}  // namespace emulator
