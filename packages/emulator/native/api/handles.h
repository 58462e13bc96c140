// The objects of one kind that the caller holds. A handle is a number that is never used twice, so a stale or
// invented one is simply not found.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "status.h"

namespace emulator {

using Handle = const void*;

inline Handle new_handle() {
  static uintptr_t last = 0x10000;
  return reinterpret_cast<Handle>(last += 16);
}

template <class T>
class Handles {
 public:
  Handle add(T object, Handle handle = new_handle()) {
    objects_.insert_or_assign(handle, std::move(object));
    return handle;
  }

  T& get(Handle handle, Status otherwise = Status::kInvalidHandle) {
    const auto found = objects_.find(handle);
    require(found != objects_.end(), otherwise);
    return found->second;
  }

  T take(Handle handle, Status otherwise = Status::kInvalidHandle) {
    T object = std::move(get(handle, otherwise));
    objects_.erase(handle);
    return object;
  }

  bool has(Handle handle) const { return objects_.count(handle); }
  void drop(Handle handle) { objects_.erase(handle); }
  const std::unordered_map<Handle, T>& all() const { return objects_; }

 private:
  std::unordered_map<Handle, T> objects_;
};

}  // namespace emulator
