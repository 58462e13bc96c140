// Lazily committed pages between two inaccessible guards, so that a kernel that runs off them faults.
#pragma once

#include <cstddef>

namespace emulator {

class Mapping {
 public:
  explicit Mapping(size_t bytes);
  ~Mapping();
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;

  char* data() const { return data_; }
  size_t size() const { return size_; }
  bool holds(const void* start, size_t bytes = 1) const;
  // Makes the range at `offset` and the one after it the same memory.
  void alias(size_t offset, size_t bytes) const;

 private:
  char* data_;
  size_t size_;
};

}  // namespace emulator
