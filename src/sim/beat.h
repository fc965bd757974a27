#pragma once

#include <vector>

#include "sim/spread.h"

namespace peril {

// Where the player can get to, of a spread, given that a timed hazard must rest for as long as it
// takes to cross. A hazard that the player would live through bars nothing.
class Crossings {
 public:
  Crossings(const Scenario& scenario, const Course& course, const Spread& spread,
            const std::vector<int>& seeds);

  // A hazard that bars every way to the area, or null.
  const Thing* trap_before(int area) const;

 private:
  const Ways* ways_;
  const Spread* spread_;
  // The least time that the player has been on a trap, on coming to each node.
  std::vector<Cost> stays_;
  const Thing* culprit_ = nullptr;
};

}  // namespace peril
