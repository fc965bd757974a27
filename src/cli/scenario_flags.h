#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/command.h"
#include "scenario/scenario_file.h"

namespace peril {

// The largest whole number that every JSON reader keeps exact.
constexpr std::int64_t kLargestSeed = (std::int64_t{1} << 53) - 1;

// The flags that decide what an episode does.
struct ScenarioFlags {
  std::int64_t seed = 1;
  std::vector<std::string> settings;
  std::string heat;
  std::int64_t threads = 0;  // A heat file is tried on these.

  void declare(Flags& flags);
  void declare_without_heat(Flags& flags);
  // Loading also prints the scenario's warnings.
  LoadedScenario load(const Path& path) const;
  LoadedScenario load(const Value& document, const Path& path) const;

  // Loads the scenario with `more` settings applied after those of --set, and prints nothing.
  LoadedScenario variant(const Path& path, const std::vector<std::string>& more) const;

 private:
  LoadedScenario with_heat(LoadedScenario loaded) const;
};

void declare_settings(Flags& flags, std::vector<std::string>& settings);
void declare_heat(Flags& flags, std::string& heat);

}  // namespace peril
