#pragma once

#include <optional>

#include "sim/scenario.h"

namespace peril {

// Tells which of one episode's deaths of the player come both soon after a life began, and near
// where it began.
class SpawnDeaths {
 public:
  static constexpr int kBodies = 6;  // A spawn death is within this many body lengths.

  explicit SpawnDeaths(const Scenario& scenario) : scenario_(&scenario) {}

  // Call this for each death, in order.
  bool is_one(Tick tick, Vec position);

 private:
  const Scenario* scenario_;
  Tick born_at_ = 0;
  std::optional<Vec> last_death_;
};

}  // namespace peril
