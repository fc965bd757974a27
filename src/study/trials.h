#pragma once

#include <vector>

#include "sim/reach.h"
#include "study/draft.h"

namespace peril {

// Where the draft's player can stand, the soonest first. Empty if the draft is refused.
std::vector<Foothold> footholds_of(const Draft& draft);

// Whether the draft loads with this goal, and the goal can be done.
bool can_be_done(const Draft& draft, const Value& goal);

}  // namespace peril
