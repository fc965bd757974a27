#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenario/scenario_file.h"
#include "sim/policy.h"

namespace peril {

// The learned posts and patrols in a copy of the level, which plays with no heat file.
struct WrittenBack {
  LoadedScenario edited;
  Value scenario_changes;
  // This is the edited level with the original scenario. It is absent if that is all there is.
  std::optional<Scenario> level_alone;

  // These hold phrases such as `the route of "guard#3"`, by where each part went.
  std::vector<std::string> in_level;
  std::vector<std::string> in_scenario;
  std::vector<std::string> only_in_heat;
};

// Returns nothing if no enemy has a post. Throws InputError if the copy does not load.
std::optional<WrittenBack> write_back(const LoadedScenario& loaded, const LearnedPolicy& policy);

}  // namespace peril
