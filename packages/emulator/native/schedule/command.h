// Streams, and the commands that pass through them.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <vector>

#include "model.h"

namespace emulator {

class Command;
struct Device;

// A hardware queue runs one command at a time, in the order they came. It belongs to the engine's thread.
struct HardwareQueue : std::deque<std::unique_ptr<Command>> {
  uint32_t first_die = 0;  // The die that gets the first block of each launch.
};

struct Stream {
  Device* device = nullptr;
  std::shared_ptr<HardwareQueue> queue;
  int priority = 0;
  uint32_t unit_mask = model().all_units();
  bool blocking = true;  // Whether it takes turns with the null stream.
  uint64_t submitted = 0;
  std::atomic<uint64_t> completed{0};
};

// The point in a stream after a number of its commands.
struct Point {
  std::shared_ptr<Stream> stream;
  uint64_t commands = 0;
  bool reached() const { return !stream || stream->completed >= commands; }
};

inline bool all_reached(const std::vector<Point>& points) {
  return std::all_of(points.begin(), points.end(), [](const Point& point) { return point.reached(); });
}

// By itself, a command that only waits for `after`.
class Command {
 public:
  virtual ~Command() = default;
  // Runs on the engine's thread, once all before it is done. It leads to `finish()`, now or later.
  virtual void start() { finish(); }
  virtual bool takes_a_time() const { return false; }
  void finish();

  std::shared_ptr<Stream> stream;
  std::vector<Point> after;
  uint64_t serial = 0;  // Its place among all commands, in the order of submission.
  enum class Stage { kQueued, kStarted, kFinished } stage = Stage::kQueued;
};

}  // namespace emulator
