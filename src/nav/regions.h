#pragma once

#include <vector>

#include "nav/ways.h"

namespace peril {

// Numbers the nodes so that two share a number if each can be reached from the other without harm.
// A harmless edge never leads to a lower number.
std::vector<int> find_regions(const Ways& ways, bool through_doors);

}  // namespace peril
