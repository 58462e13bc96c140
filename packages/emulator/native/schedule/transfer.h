// A copy, fill or prefetch. It holds its link for a time, and takes effect at the end of that.
#pragma once

#include <functional>

#include "schedule/device.h"
#include "schedule/engine.h"

namespace emulator {

class Transfer : public Command {
 public:
  Transfer(Link link, uint64_t bytes, std::function<void()> effect)
      : link_(link),
        time_(bytes / (link == kWithinDevice ? kDeviceBytesPerNanosecond : kLinkBytesPerNanosecond)),
        effect_(std::move(effect)) {}
  // A copy between two devices holds the link that leaves `source`, whichever device its stream is on.
  Transfer(Device& source, int target, Nanoseconds time, std::function<void()> effect)
      : source_(&source), link_(Link(kToPeer + target)), time_(time), effect_(std::move(effect)) {}

  void start() override {
    Timeline& timeline = engine().timeline;
    Device& device = source_ ? *source_ : *stream->device;
    Nanoseconds& end = device.link_busy_until[link_];
    end = std::max(end, timeline.now() + kCommandLatency) +
          (link_ == kWithinDevice ? device.time_for(time_) : time_);
    timeline.plan(end, stream->device->index, [this] {
      effect_();
      finish();
    });
  }

 private:
  Device* const source_ = nullptr;
  const Link link_;
  const Nanoseconds time_;
  const std::function<void()> effect_;
};

}  // namespace emulator
