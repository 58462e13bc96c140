#include "schedule/launch_log.h"

#include <unistd.h>

#include <cinttypes>
#include <cstdio>

#include "schedule/device.h"
#include "schedule/engine.h"
#include "settings.h"

namespace emulator {
namespace {

FILE* open_launch_log(Nanoseconds now) {
  const std::string path =
      settings().launches_folder + "/" + std::to_string(now) + "-" + std::to_string(getpid());
  FILE* file = fopen(path.c_str(), "wxe");
  if (!file) return perror("gpu emulator: GPU_SDK_EMULATOR_LAUNCHES"), nullptr;
  for (size_t index = 0; index < settings().visible_devices.size(); ++index) {
    fprintf(file, "device\t%zu\t%d\t", index, model().units());
    for (const uint32_t limit :
         {uint32_t{kWaveSize}, kThreadsPerUnit, kBlocksPerUnit, kRegistersPerUnit, kSharedPerUnit,
          kSharedPerUnit, 0u, kThreadsPerBlock, uint32_t{!broken(Fault::kNoClusters, index)}}) {
      fprintf(file, "%u\t", limit);
    }
    fprintf(file, "%s\temu1\t%s\n", uuid_digits(index).c_str(), model().device_name.c_str());
  }
  return file;
}

std::string shape_line(const Launch& launch) {
  const Shape& shape = launch.shape;
  std::string line = "shape\t" + std::to_string(launch.stream->device->index);
  for (const uint64_t number :
       {launch.blocks, volume(shape.block), volume(shape.cluster), uint64_t{launch.kernel.registers},
        launch.kernel.static_shared, shape.dynamic_shared}) {
    line += "\t" + std::to_string(number);
  }
  return line + "\t-1\t" + launch.kernel.name + "\n";
}

// Null where no launches are logged.
FILE* log_file() {
  static FILE* const file = settings().launches_folder.empty()
                                ? nullptr
                                : open_launch_log(engine().real_time_of(engine().timeline.now()));
  return file;
}

}  // namespace

std::string uuid_digits(int device) {
  std::string digits;
  for (const unsigned char byte : uuid_of(settings().visible_devices[device]))
    digits += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
  return digits;
}

void log_launch(const Launch& launch) {
  FILE* const file = log_file();
  static auto& shapes = *new std::map<std::string, size_t>;
  if (!file) return;
  const auto [known, is_new] = shapes.try_emplace(shape_line(launch), shapes.size());
  fprintf(file, "%s%zu\t%" PRIu64 "\t%" PRIu64 "\t%" PRIu64 "\n", is_new ? known->first.c_str() : "",
          known->second, engine().real_time_of(launch.started_at),
          engine().timeline.now() - launch.started_at, launch.visit);
  fflush(file);
}

void log_visit(uint64_t visit) {
  if (!log_file()) return;
  fprintf(log_file(), "visit\t%" PRIu64 "\n", visit);
  fflush(log_file());
}

}  // namespace emulator
