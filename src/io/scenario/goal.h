#pragma once

#include "io/level/places.h"
#include "sim/scenario.h"

namespace peril {

// The scenario already has its player and its enemies.
std::vector<GoalStep> read_goal(const Value& goal, const Places& places, Scenario& scenario,
                                Warnings& warnings);

}  // namespace peril
