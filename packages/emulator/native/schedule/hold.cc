#include "schedule/hold.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>

#include "schedule/launch_log.h"
#include "settings.h"

namespace emulator {

std::optional<Hold> read_hold(int device) {
  FILE* file = settings().hold_path.empty() ? nullptr : fopen(settings().hold_path.c_str(), "re");
  if (!file) return std::nullopt;
  Hold hold;
  char uuid[33];
  const bool is_ours =
      fscanf(file, "%" SCNu64 " %32s", &hold.visit, uuid) == 2 && uuid == uuid_digits(device);
  const auto& ids = model().unit_ids;
  for (uint32_t id; fscanf(file, "%" SCNu32, &id) == 1;) {
    hold.unit_mask |= 1u << (std::find(ids.begin(), ids.end(), id) - ids.begin());
  }
  fclose(file);
  return is_ours ? std::optional(hold) : std::nullopt;
}

}  // namespace emulator
