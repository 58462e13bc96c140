// The host's side of one device: its streams, and the order among them that HIP promises.
#pragma once

#include <map>
#include <set>

#include "schedule/command.h"
#include "schedule/device.h"

namespace emulator {

class Context {
 public:
  explicit Context(int index);

  // A stream with a mask has a hardware queue of its own, as on AMD.
  std::shared_ptr<Stream> create_stream(bool blocking, int priority, uint32_t unit_mask = 0);
  Point submit(const std::shared_ptr<Stream>& stream, std::unique_ptr<Command> command);
  // The points after which the device has nothing to do.
  std::vector<Point> pending_work(bool blocking_only = false) const;
  void require_healthy() const;
  // The runtime makes these queues when it first needs them.
  uint32_t cooperative_first_die();
  void need_copy_queue(Link link, size_t bytes);

  Device device;
  std::shared_ptr<Stream> null_stream;
  Point last_cooperative;
  std::set<int> enabled_peers;

 private:
  std::shared_ptr<HardwareQueue> pick_queue(int priority, bool own);
  std::shared_ptr<HardwareQueue> create_queue();
  void move_running_blocks();

  std::vector<std::weak_ptr<Stream>> streams_;  // A destroyed stream lives until its work is done.
  std::map<int, std::vector<std::shared_ptr<HardwareQueue>>> shared_queues_;  // By priority.
  uint32_t queues_created_ = 0;
  std::shared_ptr<HardwareQueue> cooperative_queue_;
  bool has_copy_queue_[kLinks] = {};
};

}  // namespace emulator
