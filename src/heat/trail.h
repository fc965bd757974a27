#pragma once

#include "heat/heat.h"

namespace peril {

// Adds one for each of `ticks` positions: `last`, and those before it in steps of `step`. The step
// is along one axis, or nothing. It costs one addition for each cell, not for each tick.
void count_trail(Counts& counts, const Frame& frame, Vec last, Vec step, Tick ticks);

}  // namespace peril
