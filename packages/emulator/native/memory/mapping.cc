#include "memory/mapping.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <mutex>

#include "status.h"

namespace emulator {
namespace {

constexpr size_t kGuardBytes = 2 << 20;
constexpr size_t kLargestMapping = size_t{1} << 46;
constexpr int kAnonymous = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

// The addresses of the latest frees stay inaccessible, so that a kernel with a stale pointer faults, and does
// not write into whatever the host would have put there.
void quarantine(char* start, size_t bytes) {
  static std::mutex mutex;
  static std::pair<char*, size_t> ranges[64];
  static size_t next;
  mmap(start, bytes, PROT_NONE, kAnonymous | MAP_FIXED, -1, 0);
  std::lock_guard lock(mutex);
  auto& oldest = ranges[next++ % std::size(ranges)];
  if (oldest.first) munmap(oldest.first, oldest.second);
  oldest = {start, bytes};
}

}  // namespace

Mapping::Mapping(size_t bytes) : size_(bytes) {
  require(bytes <= kLargestMapping, Status::kOutOfMemory);
  void* start = mmap(nullptr, bytes + 2 * kGuardBytes, PROT_NONE, kAnonymous, -1, 0);
  require(start != MAP_FAILED, Status::kOutOfMemory);
  data_ = static_cast<char*>(start) + kGuardBytes;
  if (mprotect(data_, bytes, PROT_READ | PROT_WRITE) != 0) {
    munmap(start, bytes + 2 * kGuardBytes);
    throw Status::kOutOfMemory;
  }
}

Mapping::~Mapping() { quarantine(data_ - kGuardBytes, size_ + 2 * kGuardBytes); }

void Mapping::alias(size_t offset, size_t bytes) const {
  const int file = memfd_create("aliased-pages", MFD_CLOEXEC);
  bool mapped = file >= 0 && ftruncate(file, bytes) == 0;
  for (char* at : {data_ + offset, data_ + offset + bytes}) {
    mapped = mapped && mmap(at, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0) == at;
  }
  if (file >= 0) close(file);
  require(mapped, Status::kOutOfMemory);
}

bool Mapping::holds(const void* start, size_t bytes) const {
  const uintptr_t offset = reinterpret_cast<uintptr_t>(start) - reinterpret_cast<uintptr_t>(data_);
  return offset < size_ && bytes <= size_ - offset;
}

}  // namespace emulator
