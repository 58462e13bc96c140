#include "settings.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace emulator {
namespace {

std::string variable(const char* name) {
  const char* value = getenv(name);
  return value ? value : "";
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts(1);
  for (char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

bool parse_integer(const std::string& text, uint64_t least, uint64_t most, uint64_t& value) {
  value = 0;
  for (char digit : text) {
    if (digit < '0' || digit > '9' || value > most) return false;
    value = value * 10 + (digit - '0');
  }
  return !text.empty() && value >= least && value <= most;
}

bool parse_memory(const std::string& text, uint64_t& bytes) {
  const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  int shift = 0;
  for (const char* unit : {"", "KiB", "MiB", "GiB"}) {
    if (text.substr(digits) == unit &&
        parse_integer(text.substr(0, digits), 1, 1ull << (40 - shift), bytes)) {
      bytes <<= shift;
      return bytes >= 1 << 20;
    }
    shift += 10;
  }
  return false;
}

bool parse_faults(const std::string& text, Settings& into) {
  static constexpr const char* kNames[] = {
#define X(id, name) name,
      EMULATOR_FAULTS(X)
#undef X
  };
  for (const std::string& entry : split(text, ',')) {
    const auto parts = split(entry, '@');
    const auto found = std::find(std::begin(kNames), std::end(kNames), parts[0]);
    if (found == std::end(kNames) || parts.size() > 2) return false;
    const auto fault = static_cast<Fault>(found - kNames);
    const bool aimed = parts.size() == 2;
    uint64_t first = 0;
    if (aimed && !(parse_integer(parts[1], 0, kMostDevices, first) && first < into.devices)) return false;
    const bool of_a_link =
        fault == Fault::kSlowLink || fault == Fault::kNoLink || fault == Fault::kCorruptLink;
    const uint64_t end = aimed || of_a_link ? first + 1 : into.devices;
    for (uint64_t device = first; device < end; ++device)
      into.faults[device] |= 1ull << static_cast<int>(fault);
  }
  return true;
}

bool parse_faulty_units(const std::string& text, Settings& into) {
  const auto& known = into.model.unit_ids;
  into.faulty_units.clear();
  for (const std::string& entry : split(text, ',')) {
    uint64_t id;
    if (!parse_integer(entry, 0, UINT32_MAX, id) || !std::count(known.begin(), known.end(), id)) return false;
    into.faulty_units.push_back(id);
  }
  return true;
}

bool parse_failure(const std::string& text, Settings& into) {
  const auto parts = split(text, ':');
  into.failing_function = parts[0];
  return parts.size() == 3 && parse_integer(parts[1], 1, 999999999, into.failing_call) &&
         parse_integer(parts[2], 1, 999999999, into.failing_status);
}

// As in the vendors' runtimes, the list ends at its first entry that names no device.
void keep_visible(std::vector<int>& devices, const char* list) {
  if (!list) return;
  std::vector<int> kept;
  for (const std::string& entry : split(list, ',')) {
    uint64_t index;
    if (devices.empty() || !parse_integer(entry, 0, devices.size() - 1, index)) break;
    if (!std::count(kept.begin(), kept.end(), devices[index])) kept.push_back(devices[index]);
  }
  devices = kept;
}

// A list such as 0,2-4, as bits. It is 0 if the list cannot be read.
uint32_t parse_ranges(const std::string& text) {
  uint32_t bits = 0;
  for (const std::string& range : split(text, ',')) {
    const auto ends = split(range, '-');
    uint64_t first, last;
    if (!parse_integer(ends.front(), 0, UINT32_MAX, first) ||
        !parse_integer(ends.back(), first, UINT32_MAX, last))
      return 0;
    for (uint64_t bit = first; bit <= last && bit < 32; ++bit) bits |= 1u << bit;
  }
  return bits;
}

// GPUS:UNITS, several times with semicolons between. As in ROCr, a mistake ends the reading without a word.
void read_cu_masks(const std::string& text, Settings& into) {
  for (const std::string& entry : split(text, ';')) {
    const auto parts = split(entry, ':');
    const uint32_t units = parse_ranges(parts.back()) & into.model.all_units(), gpus = parse_ranges(parts[0]);
    if (parts.size() != 2 || !units || !gpus) return;
    for (size_t gpu = 0; gpu < into.visible_devices.size(); ++gpu) {
      if (gpus >> gpu & 1) into.cu_masks[into.visible_devices[gpu]] = units;
    }
  }
}

// Block::run inlines all that it calls, and a copy of this for each fault would take minutes to compile.
[[gnu::noinline]] Settings read_settings() {
  Settings read;
  const auto take = [&](const char* name, auto parse) {
    const std::string value = variable(name);
    if (value.empty() || parse(value)) return;
    fprintf(stderr, "gpu emulator: %s cannot be \"%s\"\n", name, value.c_str());
    read.valid = false;
  };
  take("GPU_SDK_EMULATOR_MODEL", [&](auto& text) { return parse_model(text, read.model); });
  take("GPU_SDK_EMULATOR_DEVICES",
       [&](auto& text) { return parse_integer(text, 0, kMostDevices, read.devices); });
  if (!read.valid) return read;
  take("GPU_SDK_EMULATOR_FAULT", [&](auto& text) { return parse_faults(text, read); });
  take("GPU_SDK_EMULATOR_FAULT_UNIT", [&](auto& text) { return parse_faulty_units(text, read); });
  take("GPU_SDK_EMULATOR_MEMORY", [&](auto& text) { return parse_memory(text, read.memory_bytes); });
  take("GPU_SDK_EMULATOR_QUEUES", [&](auto& text) { return parse_integer(text, 1, 64, read.queues); });
  take("GPU_SDK_EMULATOR_FAIL", [&](auto& text) { return parse_failure(text, read); });
  read.usage_path = variable("GPU_SDK_EMULATOR_USAGE");
  read.launches_folder = variable("GPU_SDK_EMULATOR_LAUNCHES");
  read.hold_path = variable("GPU_SDK_EMULATOR_HOLD");
  read.xnack = variable("HSA_XNACK") == "1";
  if (!read.valid) return read;

  for (uint64_t device = 0; device < read.devices; ++device) read.visible_devices.push_back(device);
  // HIP counts within what ROCr shows, and reads CUDA's variable only in place of its own.
  keep_visible(read.visible_devices, getenv("ROCR_VISIBLE_DEVICES"));
  read_cu_masks(variable("HSA_CU_MASK"), read);
  const char* hip = getenv("HIP_VISIBLE_DEVICES");
  keep_visible(read.visible_devices, hip ? hip : getenv("CUDA_VISIBLE_DEVICES"));
  return read;
}

}  // namespace

const Settings& settings() {
  static const Settings* const read = new Settings(read_settings());
  return *read;
}

bool broken(Fault fault, int device) {
  const Settings& set = settings();
  return set.faults[set.visible_devices[device]] >> static_cast<int>(fault) & 1;
}

bool unit_broken(Fault fault, int device, uint32_t unit_id) {
  const auto& units = settings().faulty_units;
  return broken(fault, device) && std::count(units.begin(), units.end(), unit_id);
}

bool link_broken(Fault fault, int device, int peer) {
  const Settings& set = settings();
  const auto breaks = [&](int from, int to) {
    return broken(fault, from) &&
           (set.visible_devices[from] + 1) % int(set.devices) == set.visible_devices[to];
  };
  return device != peer && (breaks(device, peer) || breaks(peer, device));
}

}  // namespace emulator
