// The files in which a process writes down its launches, for the launcher to read while it runs.
// src/library/launch-log.ts describes their lines.
#pragma once

#include <string>
#include <unordered_map>

#include "vendor.h"

namespace inject {

// One thread at a time may use it.
class LaunchLog {
 public:
  // Asks the driver about each device. That is not safe later, in a callback of CUPTI's that has a buffer.
  void describe_devices();

  bool has_device(uint32_t device) const { return device < device_count_; }

  // Its device must be one that the log has. `start_ns` is on the monotonic clock.
  void add(const cupti::KernelRecord& kernel, int64_t start_ns, uint64_t visit);
  void add_visit(uint64_t visit) { pending_ += "visit\t" + std::to_string(visit) + "\n"; }

  // Writes what was added. If that fails, it notes why, and counts the launches that are lost.
  void write();

  // Tells the launcher that it may remove the file once it has read it. Later launches go to a new one.
  void end_file();

 private:
  void leave_file();

  std::string devices_, pending_, shape_;
  // The shapes that this file has defined, by their lines.
  std::unordered_map<std::string, size_t> shapes_;
  uint32_t device_count_ = 0;
  int file_ = -1;
  size_t file_bytes_ = 0;
};

}  // namespace inject
