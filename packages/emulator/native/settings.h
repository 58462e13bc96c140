// The environment, read once at the first call.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "faults.h"
#include "model.h"

namespace emulator {

constexpr int kMostDevices = 16;

struct Settings {
  bool valid = true;
  Model model = default_model();
  uint64_t devices = 1;
  uint64_t faults[kMostDevices] = {};        // By physical number, a bit for each fault.
  std::vector<uint32_t> faulty_units = {2};  // Both models have this unit.
  std::vector<int> visible_devices;          // The physical number of each.
  uint64_t memory_bytes = 16 << 20;
  uint64_t queues = 0;  // 0 gives each stream its own.
  bool xnack = false;
  std::string failing_function;
  uint64_t failing_call = 0;
  uint64_t failing_status = 0;
  std::string usage_path;
  std::string launches_folder;
  std::string hold_path;
  std::map<int, uint32_t> cu_masks;  // By physical number, for the devices that HSA_CU_MASK names.
};

const Settings& settings();

}  // namespace emulator
