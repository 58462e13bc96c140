#include "memory/pager.h"

#include <sys/mman.h>

#include <utility>

#include "hardware.h"
#include "settings.h"
#include "status.h"

namespace emulator {
namespace {

// Each touched page costs a signal, so a device has at most 256 of them. 64 KiB suits every host's page size.
uint64_t managed_page_bytes(uint64_t capacity) {
  uint64_t bytes = 64 << 10;
  while (capacity / bytes > 256) bytes *= 2;
  return bytes;
}

}  // namespace

Pager& pager() {
  static Pager* const instance = new Pager;
  return *instance;
}

Pager::Pager()
    : capacity_(settings().memory_bytes),
      page_bytes_(managed_page_bytes(capacity_)),
      books_(settings().visible_devices.size()) {}

uint64_t Pager::reserve(int device, size_t bytes) {
  std::lock_guard lock(mutex_);
  Books& books = books_[device];
  require(bytes <= capacity_ - books.reserved, Status::kOutOfMemory);
  make_room(books, bytes);
  return std::exchange(books.reserved, books.reserved + bytes);
}

void Pager::release(int device, size_t bytes) {
  std::lock_guard lock(mutex_);
  books_[device].reserved -= bytes;
}

uint64_t Pager::free_bytes(int device) {
  std::lock_guard lock(mutex_);
  return capacity_ - books_[device].reserved - books_[device].resident;
}

void Pager::manage(const Mapping& mapping) {
  std::vector<Page> pages(divide_up(mapping.size(), page_bytes_));
  uint64_t left = mapping.size();
  for (Page& page : pages) left -= page.bytes = std::min(left, page_bytes_);
  std::lock_guard lock(mutex_);
  regions_.push_back({&mapping, std::move(pages)});
}

void Pager::forget(const Mapping& mapping) {
  std::lock_guard lock(mutex_);
  each_page(mapping.data(), mapping.size(), [&](Page& page, char*) { move(page, kHost); });
  regions_.remove_if([&](const Region& region) { return region.mapping == &mapping; });
}

void Pager::prefetch(const char* start, size_t bytes, int destination) {
  std::lock_guard lock(mutex_);
  each_page(start, bytes, [&](Page& page, char*) { move(page, destination); });
}

void Pager::prefer_host(const char* start, size_t bytes, bool prefer) {
  std::lock_guard lock(mutex_);
  each_page(start, bytes, [&](Page& page, char*) { page.prefers_host = prefer; });
}

void Pager::watch() {
  // Without XNACK a kernel cannot fault a page in, and uses it where it is.
  if (!settings().xnack) return;
  std::lock_guard lock(mutex_);
  for (Region& region : regions_) mprotect(region.mapping->data(), region.mapping->size(), PROT_NONE);
  watching_ = true;
}

void Pager::stop_watching() {
  std::lock_guard lock(mutex_);
  if (!watching_) return;
  for (Region& region : regions_) {
    mprotect(region.mapping->data(), region.mapping->size(), PROT_READ | PROT_WRITE);
  }
  watching_ = false;
}

bool Pager::touch(const void* address, int toucher, uint64_t& moved_bytes) {
  std::lock_guard lock(mutex_);
  return each_page(address, 1, [&](Page& page, char* start) {
    mprotect(start, page.bytes, PROT_READ | PROT_WRITE);
    if (toucher != kHost && !page.prefers_host) moved_bytes += move(page, toucher);
  });
}

template <class Visit>
bool Pager::each_page(const void* start, size_t bytes, Visit visit) {
  for (Region& region : regions_) {
    if (!region.mapping->holds(start, bytes)) continue;
    const size_t offset = static_cast<const char*>(start) - region.mapping->data();
    for (size_t index = offset / page_bytes_; index * page_bytes_ < offset + bytes; ++index) {
      visit(region.pages[index], region.mapping->data() + index * page_bytes_);
    }
    return true;
  }
  return false;
}

uint64_t Pager::move(Page& page, int destination) {
  if (page.location == destination) return 0;
  if (destination != kHost && broken(Fault::kManagedStaysOnHost, destination)) return 0;
  if (destination != kHost && page.bytes > capacity_ - books_[destination].reserved) return 0;
  if (page.location != kHost) {
    books_[page.location].resident -= page.bytes;
    page.older->newer = page.newer;
    page.newer->older = page.older;
  }
  page.location = destination;
  if (destination == kHost) return page.bytes;

  Books& books = books_[destination];
  const uint64_t evicted = make_room(books, page.bytes);
  books.resident += page.bytes;
  page.older = books.ring.older;
  page.newer = &books.ring;
  page.older->newer = books.ring.older = &page;
  return evicted + page.bytes;
}

uint64_t Pager::make_room(Books& books, uint64_t bytes) {
  uint64_t evicted = 0;
  while (books.reserved + books.resident + bytes > capacity_) evicted += move(*books.ring.newer, kHost);
  return evicted;
}

}  // namespace emulator
