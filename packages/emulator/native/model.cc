#include "model.h"

#include "settings.h"

namespace emulator {
namespace {

// An MI300X in small: each die has four shader engines, and two of them lack a unit.
Model multi_die() {
  constexpr uint32_t kDies = 3, kEngines = 4, kUnitsPerEngine = 3;
  constexpr bool kLacksUnit[kDies][kEngines] = {{0, 0, 1, 1}, {0, 1, 0, 1}, {1, 0, 1, 0}};
  Model made{"Emulated multi-die GPU", {}, std::vector<uint32_t>(kDies * kEngines), kDies, true};
  // The bits of AMD's CU mask run over the dies first, then over the engines.
  for (uint32_t nth = 0; nth < kUnitsPerEngine; ++nth) {
    for (uint32_t group = 0; group < made.groups.size(); ++group) {
      const uint32_t die = group % kDies, engine = group / kDies;
      const uint32_t unit = nth + kLacksUnit[die][engine];
      if (unit == kUnitsPerEngine) continue;
      made.groups[group] |= 1u << made.units();
      made.unit_ids.push_back(die << 8 | engine << 5 | unit);
    }
  }
  return made;
}

}  // namespace

Model default_model() { return {"Emulated GPU", {0, 1, 2, 4, 5, 16, 18, 19}, {0x1f, 0xe0}}; }

bool parse_model(const std::string& name, Model& into) {
  if (name == "multi-die") into = multi_die();
  return name == "multi-die" || name == "default";
}

const Model& model() { return settings().model; }

}  // namespace emulator
