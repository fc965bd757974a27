#pragma once

#include <string>
#include <vector>

#include "sim/spread.h"

namespace peril {

// Why the player, who can go as far as the spread, can never meet that enemy. Empty unless walls or
// doors part them, since an enemy that is merely out of reach may come closer.
std::string why_sealed_off(const Scenario& scenario, const Course& course, const Spread& spread,
                           const std::vector<int>& seeds, const Enemy& enemy);

}  // namespace peril
