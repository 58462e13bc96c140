// Keeps the books of device memory, and pages managed memory in and out of what is left.
//
// The bytes never move. While kernels run, managed pages are inaccessible until touched, and a kernel's first
// touch of one makes it resident on that kernel's device, in place of the page that came in longest ago.
#pragma once

#include <cstdint>
#include <list>
#include <mutex>
#include <vector>

#include "memory/mapping.h"

namespace emulator {

constexpr int kHost = -1;

class Pager {
 public:
  Pager();

  // Gives the bytes that were reserved before.
  uint64_t reserve(int device, size_t bytes);
  void release(int device, size_t bytes);
  uint64_t free_bytes(int device);

  void manage(const Mapping& mapping);
  void forget(const Mapping& mapping);
  void prefetch(const char* start, size_t bytes, int destination);
  // Pages that prefer the host are used in place.
  void prefer_host(const char* start, size_t bytes, bool prefer);

  void watch();
  void stop_watching();
  // For the signal handler: whether this was a watched page, which is now accessible. It allocates nothing.
  bool touch(const void* address, int toucher, uint64_t& moved_bytes);

 private:
  // Resident pages form a ring for each device, oldest first.
  struct Page {
    Page* older = this;
    Page* newer = this;
    uint64_t bytes = 0;
    int location = kHost;
    bool prefers_host = false;
  };
  struct Region {
    const Mapping* mapping;
    std::vector<Page> pages;
  };
  struct Books {
    uint64_t reserved = 0;
    uint64_t resident = 0;
    Page ring;
  };

  template <class Visit>
  bool each_page(const void* start, size_t bytes, Visit visit);
  uint64_t move(Page& page, int destination);
  uint64_t make_room(Books& books, uint64_t bytes);

  std::mutex mutex_;
  const uint64_t capacity_;
  const uint64_t page_bytes_;
  std::vector<Books> books_;
  std::list<Region> regions_;
  bool watching_ = false;
};

Pager& pager();

}  // namespace emulator
