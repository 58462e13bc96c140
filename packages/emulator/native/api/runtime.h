// All that the caller has created, and the way into it that every exported function takes.
#pragma once

#include <map>
#include <mutex>
#include <new>
#include <string>
#include <string_view>

#include "api/context.h"
#include "api/handles.h"
#include "image/module.h"
#include "memory/allocation.h"

#define EXPORT extern "C" __attribute__((visibility("default")))

namespace emulator {

struct Event {
  bool timed;
  Point point;
  std::shared_ptr<Nanoseconds> time;  // Of its latest record, once `point` is reached.
};

struct Function {
  std::shared_ptr<const Module> module;
  const Kernel* kernel;
  int device;
};

struct LoadedModule {
  std::shared_ptr<const Module> module;
  int device;
  std::map<const Kernel*, Handle> functions;
};

// An image that was registered as a compiled program's is. `module` is null if it was bad.
struct RegisteredImage {
  std::shared_ptr<const Module> module;
  std::vector<Handle> stubs;
};

class Runtime {
 public:
  Runtime();

  Context& context(int device);
  Context& current() { return context(current_device); }
  Context& context_of(const Stream& stream) { return context(stream.device->index); }
  const std::shared_ptr<Stream>& stream(Handle handle);
  Point submit(Handle stream, std::unique_ptr<Command> command);
  // Null where the range is not within one allocation.
  std::shared_ptr<Allocation> allocation_at(const void* start, size_t bytes = 1) const;

  // These let other threads call while they wait.
  void wait(const std::vector<Point>& points);
  void wait_for_device(int device) { wait(context(device).pending_work()); }

  // Counts the call, and throws if it is the one that is set to fail or if there is no device.
  void admit(std::string_view function);

  std::mutex mutex;
  static inline thread_local int current_device = 0;
  std::vector<std::unique_ptr<Context>> contexts;
  Handles<std::shared_ptr<Stream>> streams;
  Handles<Event> events;
  Handles<LoadedModule> modules;
  Handles<Function> functions;
  Handles<RegisteredImage> images;
  Handles<Function> stubs;
  std::map<const void*, std::shared_ptr<Allocation>> allocations;
  std::map<std::string_view, uint64_t> calls;
};

Runtime& runtime();

// Runs an exported function's body under the lock, and turns what it throws into a status.
template <class Body>
Status enter(const char* function, Body body) {
  try {
    Runtime& state = runtime();
    std::lock_guard lock(state.mutex);
    state.admit(function);
    if constexpr (std::is_void_v<decltype(body(state))>) {
      body(state);
      return Status::kSuccess;
    } else {
      return body(state);
    }
  } catch (Status status) {
    return status;
  } catch (const std::exception&) {
    return Status::kOutOfMemory;
  }
}

// An output parameter.
template <class T>
T& out(T* pointer) {
  require(pointer != nullptr);
  return *pointer;
}

}  // namespace emulator
