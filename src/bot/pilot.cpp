#include "bot/pilot.h"

#include <utility>

namespace peril {

void Pilot::begin(const Manoeuvre& manoeuvre) {
  manoeuvre_ = manoeuvre;
  ticks_ = 0;
  is_swerving_ = manoeuvre.swerve_ticks > 0;
  if (is_swerving_) edge_ = nullptr;
}

Stride Pilot::follow_route(const Bearings& bearings, const Pose& pose) {
  const Legs& legs = bearings.course->ways().ground().legs;
  const bool has_footing = pose.has_footing(legs);
  if (std::exchange(is_swerving_, false)) ticks_ = 0;
  // Nobody halts in the air, or on a trap.
  const bool may_halt = ticks_++ >= manoeuvre_.route_ticks || bearings.rests_at(pose.position());
  if (may_halt && has_footing &&
      (manoeuvre_.route_ticks == 0 || !bearings.course->timed_hazards().any_at(pose.body.box()))) {
    edge_ = nullptr;
    return {};
  }
  return legs.falls ? leap(bearings, pose) : walk(bearings, pose);
}

// It turns as soon as it is in a new cell, and so rounds its corners, unless that would hurt.
Stride Pilot::walk(const Bearings& bearings, const Pose& pose) {
  const Ways& ways = bearings.course->ways();
  const Vec at = pose.position();
  const int node = ways.locate(*bearings.grid, pose);
  edge_ = bearings.compass->next_edge(node);
  if (node == kNowhere) return {};
  const Node& here = ways.node(node);
  if (!edge_) return {here.position - at};

  const auto end_of = [&](const Edge& edge) {
    return edge.is_touch ? ways.leap(edge).end : ways.node(edge.to).position;
  };
  const auto swept_to = [&](Vec end) {
    return pose.body.box().joined(Box::around(end, pose.body.half()));
  };
  if (here.is_beside_hazard && !edge_->hurts && ways.ground().hurts(swept_to(end_of(*edge_))))
    return {here.position - at};
  // A fast player crosses more than one cell in a tick.
  while (!edge_->is_touch &&
         squared_length(end_of(*edge_) - at) < squared(ways.ground().legs.speed)) {
    const Edge* after = bearings.compass->next_edge(edge_->to);
    if (!after || !bearings.grid->fits(swept_to(end_of(*after))) ||
        ways.ground().hurts(swept_to(end_of(*after))))
      break;
    edge_ = after;
  }
  return {end_of(*edge_) - at};
}

Stride Pilot::leap(const Bearings& bearings, const Pose& pose) {
  const Ways& ways = bearings.course->ways();
  const bool has_footing = pose.has_footing(ways.ground().legs);
  // A walk is looked up in each tick, so that it does not check its pace in the middle of each
  // cell.
  if (edge_ && (leaper_.is_over(ways.leap(*edge_), pose) ||
                (ways.leap(*edge_).is_plain && !ways.leap(*edge_).climbs && !edge_->is_touch)))
    edge_ = nullptr;
  if (!edge_ && has_footing) {
    const int node = ways.locate(*bearings.grid, pose);
    edge_ = bearings.compass->next_edge(node);
    leaper_ = {};
    if (!edge_ && node != kNowhere) return {ways.node(node).position - pose.position()};
  }
  return edge_ ? leaper_.next(ways.leap(*edge_), pose) : Stride{};
}

}  // namespace peril
