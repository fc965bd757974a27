#pragma once

#include <string>
#include <vector>

#include "sim/scenario.h"

namespace peril {

// Enemies or hazards that can be left out of a scenario together.
struct Omission {
  std::string name;
  std::vector<int> enemies;
  std::vector<int> things;
  bool is_hazard_cells = false;
  std::vector<Vec> places;
};

// One for each placed enemy, or with `by_entry` for each entry of `enemies`. Then one for each
// entry of hazards, and one for the level's own.
std::vector<Omission> omissions_of(const Scenario& scenario, bool by_entry);

// The others keep their luck. Returns whether the goal changed: an enemy that is left out need not
// be defeated.
bool leave_out(Scenario& scenario, const Omission& omission);

}  // namespace peril
