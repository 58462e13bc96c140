#include "memory/allocation.h"

#include "memory/pager.h"

namespace emulator {

Allocation::Allocation(MemoryKind kind, int device, size_t bytes)
    : kind(kind), device(device), mapping(bytes) {
  if (kind == MemoryKind::kDevice) pager().reserve(device, bytes);
  if (kind == MemoryKind::kManaged) pager().manage(mapping);
}

Allocation::~Allocation() {
  if (kind == MemoryKind::kDevice) pager().release(device, mapping.size());
  if (kind == MemoryKind::kManaged) pager().forget(mapping);
}

}  // namespace emulator
