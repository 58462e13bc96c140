#include "memory/corruption.h"

#include <algorithm>
#include <cstring>

#include "faults.h"

namespace emulator {
namespace {

constexpr size_t kDamagedPage = 4096;
// Flags, counters and results are smaller than this, and stay sound, so that the damage can be reported.
constexpr size_t kSmallestVictim = 16 * kDamagedPage;

size_t middle_page(size_t bytes) { return bytes / kDamagedPage / 2 * kDamagedPage; }
char* victim_page(const Allocation& in) { return in.mapping.data() + middle_page(in.mapping.size()); }

bool suffers(int device, const Allocation& allocation, Fault managed, Fault pinned) {
  return allocation.kind != MemoryKind::kDevice && allocation.mapping.size() >= kSmallestVictim &&
         broken(allocation.kind == MemoryKind::kManaged ? managed : pinned, device);
}

}  // namespace

bool Corruption::wanted(int device) {
  const auto faults = {Fault::kLostWrite,       Fault::kSwapPages,    Fault::kLostMappedWrite,
                       Fault::kSwapMappedPages, Fault::kStaleBarrier, Fault::kStuckBit};
  return std::any_of(faults.begin(), faults.end(), [=](Fault fault) { return broken(fault, device); });
}

Corruption::Corruption(int device, std::vector<std::shared_ptr<Allocation>> targets, bool cooperative)
    : device_(device), stale_barrier_(cooperative && broken(Fault::kStaleBarrier, device)) {
  for (auto& allocation : targets) targets_.push_back({std::move(allocation), {}, {}});
}

void Corruption::kernel_starts() {
  for (Target& target : targets_) {
    const Allocation& allocation = *target.allocation;
    allocation.restore_stuck_bit();
    if (suffers(device_, allocation, Fault::kLostWrite, Fault::kLostMappedWrite)) {
      target.lost_page.assign(victim_page(allocation), victim_page(allocation) + kDamagedPage);
    }
    if (stale_barrier_ && allocation.kind == MemoryKind::kDevice) {
      const auto* words = reinterpret_cast<uint32_t*>(allocation.mapping.data());
      target.at_last_barrier.assign(words, words + allocation.mapping.size() / sizeof *words);
    }
  }
}

void Corruption::thread_pauses() {
  for (Target& target : targets_) target.allocation->restore_stuck_bit();
}

void Corruption::kernel_ends() {
  reveal_writes();
  for (Target& target : targets_) {
    Allocation& allocation = *target.allocation;
    char* page = victim_page(allocation);
    std::copy(target.lost_page.begin(), target.lost_page.end(), page);
    // A second swap would mend the first, and a swap of equal pages would be none.
    if (suffers(device_, allocation, Fault::kSwapPages, Fault::kSwapMappedPages) &&
        !allocation.pages_swapped && memcmp(page, page + kDamagedPage, kDamagedPage) != 0) {
      std::swap_ranges(page, page + kDamagedPage, page + kDamagedPage);
      allocation.pages_swapped = true;
    }
  }
}

void Corruption::note_atomic(uintptr_t address) {
  atomics_.insert(address);
  // It may be 8 bytes wide.
  if (address % 8 == 0) atomics_.insert(address + 4);
}

// Each plain write since the last barrier is taken back until the next.
void Corruption::barrier_opens() {
  reveal_writes();
  for (Target& target : targets_) {
    auto* at = reinterpret_cast<uint32_t*>(target.allocation->mapping.data());
    for (uint32_t& before : target.at_last_barrier) {
      if (*at != before && !atomics_.count(reinterpret_cast<uintptr_t>(at))) {
        hidden_.push_back({at, before, *at});
        std::swap(*at, before);
      }
      ++at;
    }
  }
}

void Corruption::reveal_writes() {
  for (const HiddenWrite& write : hidden_) {
    if (*write.at == write.stale) *write.at = write.fresh;
  }
  hidden_.clear();
}

void copy_to_host(int device, char* to, const char* from, size_t bytes) {
  const bool victim = bytes >= kSmallestVictim;
  const size_t page = middle_page(bytes);
  if (victim && broken(Fault::kLostCopy, device)) {
    memmove(to, from, page);
    memmove(to + page + kDamagedPage, from + page + kDamagedPage, bytes - page - kDamagedPage);
  } else {
    memmove(to, from, bytes);
  }
  if (victim && broken(Fault::kSwapCopy, device)) {
    // The partner changes, so that data which makes the trip twice is not put right.
    static size_t copies;
    std::swap_ranges(to + page, to + page + kDamagedPage,
                     to + copies++ % (page / kDamagedPage) * kDamagedPage);
  }
}

}  // namespace emulator
