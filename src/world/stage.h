#pragma once

#include <vector>

#include "core/words.h"
#include "level/grid.h"
#include "level/zone.h"

namespace peril {

// All that is the same in every episode, and that the world needs to know.
struct Stage {
  Grid grid;
  int tick_rate = 30;  // ticks a second
  std::vector<Zone> zones;
  Words words;
  Word contact = words.add("contact");
};

}  // namespace peril
