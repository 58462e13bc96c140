#include "api/context.h"

#include "schedule/engine.h"
#include "settings.h"

namespace emulator {

Context::Context(int index) : device(index) { null_stream = create_stream(true, 0); }

std::shared_ptr<Stream> Context::create_stream(bool blocking, int priority, uint32_t unit_mask) {
  auto stream = std::make_shared<Stream>();
  stream->device = &device;
  stream->blocking = blocking;
  stream->priority = std::clamp(priority, kHighestPriority, kLowestPriority);
  if (unit_mask) stream->unit_mask = unit_mask;
  stream->queue = pick_queue(stream->priority, unit_mask != 0);
  const auto gone = [](const auto& other) { return other.expired(); };
  streams_.erase(std::remove_if(streams_.begin(), streams_.end(), gone), streams_.end());
  streams_.push_back(stream);
  return stream;
}

// HIP keeps a pool for each priority, and gives a stream the queue with the fewest users.
std::shared_ptr<HardwareQueue> Context::pick_queue(int priority, bool own) {
  const bool single = broken(Fault::kSingleQueue);
  const uint64_t limit = single ? 1 : own ? 0 : settings().queues;
  if (limit == 0) return std::make_shared<HardwareQueue>();
  auto& pool = shared_queues_[single ? 0 : priority];
  if (pool.size() < limit) return pool.emplace_back(std::make_shared<HardwareQueue>());
  const auto fewer_users = [](const auto& a, const auto& b) { return a.use_count() < b.use_count(); };
  return *std::min_element(pool.begin(), pool.end(), fewer_users);
}

Point Context::submit(const std::shared_ptr<Stream>& stream, std::unique_ptr<Command> command) {
  require_healthy();
  if (stream == null_stream) {
    for (Point& point : pending_work(true)) command->after.push_back(std::move(point));
  } else if (stream->blocking) {
    command->after.push_back({null_stream, null_stream->submitted});
  }
  command->stream = stream;
  engine().submit(std::move(command));
  return {stream, ++stream->submitted};
}

std::vector<Point> Context::pending_work(bool blocking_only) const {
  std::vector<Point> points;
  for (const auto& weak : streams_) {
    const auto stream = weak.lock();
    if (stream && (stream->blocking || !blocking_only) && stream->completed < stream->submitted) {
      points.push_back({stream, stream->submitted});
    }
  }
  return points;
}

void Context::require_healthy() const {
  const Status error = device.error;
  require(error == Status::kSuccess, error);
}

}  // namespace emulator
