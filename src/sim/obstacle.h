#pragma once

#include <string>

#include "sim/spread.h"

namespace peril {

// "(120, 48)"
std::string place_text(Vec position);

// A sentence on why a spread from those seeds does not touch an area.
std::string obstacle_to(const Scenario& scenario, const Course& course, const Spread& spread,
                        const std::vector<int>& seeds, int area);

}  // namespace peril
