// A copy, fill or prefetch. It holds its link for a time, and takes effect at the end of that.
#pragma once

#include <functional>

#include "schedule/device.h"
#include "schedule/engine.h"

namespace emulator {

class Transfer : public Command {
 public:
  Transfer(Link link, uint64_t bytes, std::function<void()> effect)
      : link_(link), bytes_(bytes), effect_(std::move(effect)) {}

  void start() override {
    Timeline& timeline = engine().timeline;
    Nanoseconds& end = stream->device->link_busy_until[link_];
    const uint64_t rate = link_ == kWithinDevice ? kDeviceBytesPerNanosecond : kLinkBytesPerNanosecond;
    end = std::max(end, timeline.now() + kCommandLatency) + bytes_ / rate;
    timeline.plan(end, stream->device->index, [this] {
      effect_();
      finish();
    });
  }

 private:
  const Link link_;
  const uint64_t bytes_;
  const std::function<void()> effect_;
};

}  // namespace emulator
