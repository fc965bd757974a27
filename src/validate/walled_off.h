#pragma once

#include "sim/scenario.h"

namespace peril {

// Whether solid walls alone prove that a step of the goal cannot be done. The test grants the
// player flight, open doors and a body of no size, so a true result holds for any way of playing. A
// false result proves nothing.
bool is_walled_off(const Scenario& scenario, const GoalStep& step);

}  // namespace peril
