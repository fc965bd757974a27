#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "analysis/interval.h"
#include "sim/worker_pool.h"

namespace peril {

// How hard a level is along its length, for players of three skills.
struct Difficulty {
  // A stretch of the level, and the share of the tries at it in which the player is hurt or killed.
  struct Stretch {
    double seconds = 0;  // Its middle is a travel of this long from the start.
    Estimate risk;
  };
  struct Curve {
    std::string_view player;
    std::int64_t episodes = 0;
    Estimate win_rate;
    Estimate lives_lost;  // The health lost in an episode, in whole lives' worth.
    std::vector<Stretch> stretches;
  };
  struct Spike {
    Stretch stretch;
    int cell = 0;
  };

  static constexpr std::size_t kAverage = 1;
  std::array<Curve, 3> curves;  // novice, average, expert
  std::vector<Spike> spikes;    // These are on the average player's curve.
};

// The run's own player is the average one, and the other two play some of its episodes again.
// Returns nothing unless the seeker plays for a goal. The scenario must have the run's ObstacleMap.
std::optional<Difficulty> difficulty_of(const Scenario& scenario, const Tally& tally,
                                        const Batch& batch);

// Returns for each value whether it is surely far above those beside it.
std::vector<bool> spikes_in(std::span<const Estimate> values);

}  // namespace peril
