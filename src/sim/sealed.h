#pragma once

#include <string>
#include <vector>

#include "sim/spread.h"

namespace peril {

// For each cell, whether open cells join it to the spread, corners included, as a line of sight may
// pass. An enemy that starts in one may come within reach, however far off it is.
std::vector<bool> cells_open_to(const Scenario& scenario, const Ways& ways, const Spread& spread);

// Why the spread does not get to an enemy that starts in none of those cells.
std::string why_sealed_off(const Scenario& scenario, const Course& course, const Spread& spread,
                           const std::vector<int>& seeds, const Enemy& enemy);

}  // namespace peril
