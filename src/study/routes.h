#pragma once

#include <string>

#include "study/setting.h"

namespace peril {

// An enemy's round.
struct Patrol {
  Value waypoints;  // As its entry writes them. Null if it has none.
  std::string evidence;
};

// From the enemy's own points or line, from a line that it links to or names, or from one nearby.
Patrol patrol_of(const Site& enemy, const Setting& setting, const Cast& cast);

}  // namespace peril
