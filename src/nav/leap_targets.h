#pragma once

#include <vector>

#include "nav/nav_graph.h"

namespace peril {

// A floor or an area that a leap may be aimed at.
struct LeapTarget {
  int floor = kNowhere;
  int area = kNowhere;
  Box bounds;  // The body's centre has to get into this box, whose high sides are included.
  bool needs_run = false;

  // Returns the x to aim at from there: the nearest that is `inset` from both ends.
  Fixed aim_from(Fixed x, Fixed inset) const {
    inset = std::min(inset, (bounds.high.x - bounds.low.x) / 2);
    return std::clamp(x, bounds.low.x + inset, bounds.high.x - inset);
  }
};

// Bounds on where one leg can take the body. They err on the far side, and only spare trials.
class LegReach {
 public:
  // `state` is the body as the leg begins.
  LegReach(const NavGraph& graph, const Leg& leg, const CharacterState& state);

  Fixed rise() const { return rise_; }
  Tick rise_ticks() const { return rise_ticks_; }
  // A full jump is held a little past its top.
  Tick full_hold() const { return rise_ticks_ + graph_->config().ticks_in(kSpareHoldSeconds); }
  // How far along x the body can be as it comes down to `drop` below its start.
  Fixed across(Fixed drop, bool runs) const;

  // Returns the nearest targets in reach, down to `depth` below the start, leaving out one floor.
  std::vector<LeapTarget> targets(Fixed depth, int own_floor) const;

 private:
  static constexpr double kSpareHoldSeconds = 0.05;

  const NavGraph* graph_;
  Vec start_;
  Fixed rise_ = 0;
  Tick rise_ticks_ = 0;
  Fixed extra_ = 0;  // A dash or a throw adds this along x.
};

}  // namespace peril
