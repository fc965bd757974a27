#pragma once

#include <span>
#include <vector>

#include "analysis/obstacles.h"

namespace peril {

// One obstacle in two runs. Either side is null where that run has no such obstacle.
struct ObstacleChange {
  const Obstacle* before = nullptr;
  const Obstacle* after = nullptr;
  RateChange risk;  // This is of being hurt or killed in a try.
  bool is_clear =
      false;  // The change is more than luck explains, allowing for all that are tested.
};

// Pairs enemies by name, and other obstacles by kind and place. The highest toll comes first.
std::vector<ObstacleChange> obstacle_changes(std::span<const Obstacle> before,
                                             const Scenario& first, std::span<const Obstacle> after,
                                             const Scenario& second, bool paired);

}  // namespace peril
