// The calls on streams and events.
#include <cstring>

#include "api/runtime.h"
#include "schedule/engine.h"

namespace emulator {
namespace {

constexpr unsigned kStreamNonBlocking = 1;
constexpr unsigned kEventBlockingSync = 1;
constexpr unsigned kEventDisableTiming = 2;

class Record : public Command {
 public:
  explicit Record(const Event& event) : time_(event.time), timed_(event.timed) {}
  bool takes_a_time() const override { return timed_; }
  void start() override {
    *time_ = engine().timeline.now();
    finish();
  }

 private:
  const std::shared_ptr<Nanoseconds> time_;
  const bool timed_;
};

Status progress_to(const Point& point) {
  // The error is read last: a lost device sets it before it lets its streams run out.
  const bool reached = point.reached();
  const Status error = point.stream ? point.stream->device->error.load() : Status::kSuccess;
  if (reached || error != Status::kSuccess) return error;
  engine().flush();
  return Status::kNotReady;
}

}  // namespace

EXPORT Status hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return enter(__func__, [&](Runtime&) {
    if (least) *least = kLowestPriority;
    if (greatest) *greatest = kHighestPriority;
  });
}

EXPORT Status hipStreamCreateWithPriority(Handle* stream, unsigned flags, int priority) {
  return enter(__func__, [&](Runtime& state) {
    require(stream && flags <= kStreamNonBlocking);
    *stream = state.streams.add(state.current().create_stream(flags != kStreamNonBlocking, priority));
  });
}

// Bit n stands for the nth unit. As in HIP, a mask that names no unit of the device means all of them.
EXPORT Status hipExtStreamCreateWithCUMask(Handle* stream, uint32_t words, const uint8_t* mask) {
  return enter(__func__, [&](Runtime& state) {
    require(stream && words > 0 && mask);
    uint32_t units;
    memcpy(&units, mask, sizeof units);
    units &= model().all_units();
    *stream = state.streams.add(state.current().create_stream(true, 0, units ? units : model().all_units()));
  });
}

EXPORT Status hipStreamDestroy(Handle stream) {
  return enter(__func__, [&](Runtime& state) {
    state.streams.take(stream, stream ? Status::kContextIsDestroyed : Status::kInvalidHandle);
  });
}

EXPORT Status hipStreamQuery(Handle handle) {
  return enter(__func__, [&](Runtime& state) {
    const auto& stream = state.stream(handle);
    if (!handle) {
      const auto pending = state.current().pending_work(true);
      if (!pending.empty() && progress_to(pending.front()) == Status::kNotReady) return Status::kNotReady;
    }
    return progress_to({stream, stream->submitted});
  });
}

EXPORT Status hipStreamWaitEvent(Handle stream, Handle event, unsigned flags) {
  return enter(__func__, [&](Runtime& state) {
    require(flags == 0);
    auto wait = std::make_unique<Command>();
    wait->after.push_back(state.events.get(event).point);
    state.submit(stream, std::move(wait));
  });
}

EXPORT Status hipEventCreateWithFlags(Handle* event, unsigned flags) {
  return enter(__func__, [&](Runtime& state) {
    require(event && !(flags & ~(kEventBlockingSync | kEventDisableTiming)));
    *event = state.events.add({!(flags & kEventDisableTiming), {}, nullptr});
  });
}

EXPORT Status hipEventDestroy(Handle event) {
  return enter(__func__, [&](Runtime& state) { state.events.take(event); });
}

EXPORT Status hipEventRecord(Handle handle, Handle stream) {
  return enter(__func__, [&](Runtime& state) {
    Event& event = state.events.get(handle);
    Event recorded{event.timed, {}, std::make_shared<Nanoseconds>()};
    recorded.point = state.submit(stream, std::make_unique<Record>(recorded));
    event = recorded;
  });
}

EXPORT Status hipEventQuery(Handle event) {
  return enter(__func__, [&](Runtime& state) { return progress_to(state.events.get(event).point); });
}

EXPORT Status hipEventElapsedTime(float* milliseconds, Handle first, Handle second) {
  return enter(__func__, [&](Runtime& state) {
    const Event& start = state.events.get(first);
    const Event& end = state.events.get(second);
    for (const Event* event : {&start, &end}) {
      require(event->timed && event->time, Status::kInvalidHandle);
      const Status status = progress_to(event->point);
      if (status != Status::kSuccess) return status;
    }
    out(milliseconds) = static_cast<int64_t>(*end.time - *start.time) / 1e6;
    return Status::kSuccess;
  });
}

}  // namespace emulator
