#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "sim/scenario.h"

namespace peril {

// Tells when a foe catches sight of the player, as against keeping it in sight.
class SightingFilter {
 public:
  explicit SightingFilter(const Scenario& scenario)
      : lost_ticks_(kLostSeconds * scenario.world_def.tick_rate),
        lost_at_(scenario.enemies.size() + 1) {}

  // Call this at the start of each life.
  void clear() { std::ranges::fill(lost_at_, 0); }
  // Call this each time that a foe sees the player. Its offspring count as the foe itself.
  bool is_new(const Actor& viewer, Tick tick) {
    return tick >= std::exchange(lost_at_[viewer.root], tick + lost_ticks_);
  }

 private:
  // A foe that has not seen the player for this long has lost it.
  static constexpr int kLostSeconds = 3;

  Tick lost_ticks_;
  std::vector<Tick> lost_at_;  // by slot, for placed enemies
};

}  // namespace peril
