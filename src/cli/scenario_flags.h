#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/command.h"
#include "io/scenario/scenario_file.h"

namespace peril {

// The flags that decide what an episode does.
struct ScenarioFlags {
  std::int64_t seed = 1;
  std::vector<std::string> settings;
  std::string heat;

  void declare(Flags& flags);
  void declare_without_heat(Flags& flags);
  // Prints the scenario's warnings.
  LoadedScenario load(const Path& path) const;
  LoadedScenario load(const Value& document, const Path& path) const;

 private:
  LoadedScenario finish(LoadedScenario loaded) const;
};

void declare_settings(Flags& flags, std::vector<std::string>& settings);

}  // namespace peril
