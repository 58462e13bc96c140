// hipLaunchConfig_t and HIP_LAUNCH_CONFIG, which have one layout.
#pragma once

#include <cstring>
#include <optional>

#include "api/handles.h"
#include "hardware.h"

namespace emulator {

struct LaunchConfig {
  Triple grid, block;
  uint64_t dynamic_shared;  // Only the low half counts in HIP_LAUNCH_CONFIG.
  Handle stream;
  const char* attributes;
  uint32_t attribute_count;

  static LaunchConfig read(const void* from) {
    static_assert(sizeof(LaunchConfig) == 56);
    require(from != nullptr);
    LaunchConfig config;
    memcpy(&config, from, sizeof config);
    require(config.attributes || config.attribute_count == 0);
    return config;
  }

  bool cooperative() const { return attribute<int>(2).value_or(0) != 0; }
  std::optional<Triple> cluster() const { return attribute<Triple>(4); }

 private:
  template <class T>
  std::optional<T> attribute(int id) const {
    constexpr size_t kStride = 72, kValueOffset = 8;
    std::optional<T> value;
    for (size_t index = 0; index < attribute_count; ++index) {
      const char* at = attributes + index * kStride;
      if (memcmp(at, &id, sizeof id) == 0) memcpy(&value.emplace(), at + kValueOffset, sizeof(T));
    }
    return value;
  }
};

}  // namespace emulator
