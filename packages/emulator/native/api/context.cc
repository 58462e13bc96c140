#include "api/context.h"

#include "schedule/engine.h"
#include "settings.h"

namespace emulator {
namespace {

// HIP makes copies up to this size without a copy queue.
constexpr size_t kSmallCopyBytes = 16 << 10;

class MoveBlocks : public Command {
  void start() override {
    stream->device->dispatcher.move_blocks();
    finish();
  }
};

}  // namespace

Context::Context(int index) : device(index) { null_stream = create_stream(true, 0); }

std::shared_ptr<Stream> Context::create_stream(bool blocking, int priority, uint32_t unit_mask) {
  auto stream = std::make_shared<Stream>();
  stream->device = &device;
  stream->blocking = blocking;
  stream->priority = std::clamp(priority, kHighestPriority, kLowestPriority);
  if (unit_mask) stream->unit_mask = unit_mask;
  const auto& masks = settings().cu_masks;
  if (const auto mask = masks.find(settings().visible_devices[device.index]); mask != masks.end()) {
    stream->unit_mask = stream->unit_mask & mask->second ? stream->unit_mask & mask->second : mask->second;
  }
  stream->queue = pick_queue(stream->priority, unit_mask != 0);
  const auto gone = [](const auto& other) { return other.expired(); };
  streams_.erase(std::remove_if(streams_.begin(), streams_.end(), gone), streams_.end());
  streams_.push_back(stream);
  return stream;
}

// HIP keeps a pool for each priority, and gives a stream the queue with the fewest users.
std::shared_ptr<HardwareQueue> Context::pick_queue(int priority, bool own) {
  const bool single = broken(Fault::kSingleQueue, device.index);
  const uint64_t limit = single ? 1 : own ? 0 : settings().queues;
  if (limit == 0) return create_queue();
  auto& pool = shared_queues_[single ? 0 : priority];
  if (pool.size() < limit) return pool.emplace_back(create_queue());
  const auto fewer_users = [](const auto& a, const auto& b) { return a.use_count() < b.use_count(); };
  return *std::min_element(pool.begin(), pool.end(), fewer_users);
}

std::shared_ptr<HardwareQueue> Context::create_queue() {
  auto queue = std::make_shared<HardwareQueue>();
  queue->first_die = queues_created_++ % model().dies;
  move_running_blocks();
  return queue;
}

uint32_t Context::cooperative_first_die() {
  if (!cooperative_queue_) cooperative_queue_ = create_queue();
  return cooperative_queue_->first_die;
}

void Context::need_copy_queue(Link link, size_t bytes) {
  if (bytes > kSmallCopyBytes && !std::exchange(has_copy_queue_[link], true)) move_running_blocks();
}

// To add a queue, AMD's driver saves all running blocks and then restores them. It waits for no stream.
void Context::move_running_blocks() {
  if (!model().follows_amd_dispatch || pending_work().empty()) return;
  auto move = std::make_unique<MoveBlocks>();
  move->stream = std::make_shared<Stream>();
  move->stream->device = &device;
  move->stream->queue = std::make_shared<HardwareQueue>();
  engine().submit(std::move(move));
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
