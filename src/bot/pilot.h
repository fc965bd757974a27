#pragma once

#include <optional>

#include "bot/course.h"
#include "core/limits.h"
#include "nav/compass.h"

namespace peril {

// Where the seeker is headed, and over what.
struct Bearings {
  const Course* course;
  const Grid* grid;
  Compass* compass;
  std::optional<Box> rest;  // Positions at which it is close enough, and stands.

  bool rests_at(Vec position) const { return rest && rest->contains(position); }
};

// A swerve, then the route for a while, then a halt. Either of the first two may be left out.
struct Manoeuvre {
  Stride swerve;
  Tick swerve_ticks = 0;
  Tick route_ticks = limits::kTicks;

  bool is_plain() const { return swerve_ticks == 0 && route_ticks == limits::kTicks; }
};

// Turns a route into strides. A copy of it can try out what is to come.
class Pilot {
 public:
  // A leap that is under way goes on, unless this begins with a swerve.
  void begin(const Manoeuvre& manoeuvre);
  const Manoeuvre& manoeuvre() const { return manoeuvre_; }

  Stride next(const Bearings& bearings, const Pose& pose) {
    if (is_swerving_ && (ticks_ < manoeuvre_.swerve_ticks ||
                         !pose.has_footing(bearings.course->ways().ground().legs)))
      return {manoeuvre_.swerve.step, ++ticks_ == 1 && manoeuvre_.swerve.jump};
    return follow_route(bearings, pose);
  }

  // Drops a leap that has not left the ground, for when the route has changed.
  void reconsider(const Pose& pose) {
    if (pose.flight.grounded || pose.flight.climbing) edge_ = nullptr;
  }
  // In the air by no plan of its own.
  bool is_adrift(const Legs& legs, const Pose& pose) const {
    return !pose.has_footing(legs) && !is_swerving_ && !(edge_ && leaper_.has_taken_off());
  }
  bool is_touching() const { return edge_ && edge_->is_touch; }

 private:
  Stride follow_route(const Bearings& bearings, const Pose& pose);
  Stride walk(const Bearings& bearings, const Pose& pose);
  Stride leap(const Bearings& bearings, const Pose& pose);

  Manoeuvre manoeuvre_;
  Tick ticks_ = 0;  // Into the manoeuvre's part in hand.
  bool is_swerving_ = false;
  const Edge* edge_ = nullptr;
  Leaper leaper_;
};

}  // namespace peril
