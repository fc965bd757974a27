#pragma once

#include <vector>

#include "sim/spread.h"

namespace peril {

// A timed hazard that bars every way of the spread to an area, because it never rests for as long
// as it takes to cross. Null if there is none, or if the player would live through it.
const Thing* trap_too_quick(const Scenario& scenario, const Course& course, const Spread& spread,
                            const std::vector<int>& seeds, int area);

}  // namespace peril
