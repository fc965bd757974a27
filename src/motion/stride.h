#pragma once

#include "motion/gravity.h"

// One tick of the player's movement. The seeker plans with the very function that moves it.
namespace peril {

struct Legs {
  Fixed speed = 0;
  Fixed jump_speed = 0;
  Gravity gravity;
  bool falls = false;

  // The most that they move along one axis in a tick.
  Fixed top_speed() const;
};

struct Stride {
  Vec step;  // As much of it as the speed allows. In a side view, y is for ladders.
  bool jump = false;
};

struct Pose {
  Body body;
  Flight flight;

  Vec position() const { return body.position(); }
  bool has_footing(const Legs& legs) const {
    return !legs.falls || flight.grounded || flight.climbing;
  }
};

// The part of `offset` that `speed` covers.
inline Vec limited(Vec offset, Fixed speed) {
  return squared_length(offset) <= squared(speed) ? offset : heading_of(offset).times(speed);
}

// The slow parts of the two below.
void squeeze_past_wall(const Grid& grid, Body& body, Vec point, Vec step, Fixed speed);
void take_side_stride(const Grid& grid, const Legs& legs, const Stride& stride, Body& body,
                      Flight& flight);

// Toward a point. What a wall takes from one axis goes to the other, which lines the body up with a
// gap that is only just wide enough.
inline void squeeze_toward(const Grid& grid, Body& body, Vec point, Fixed speed) {
  const Vec step = limited(point - body.position(), speed);
  if (!body.slide_in_room(step)) squeeze_past_wall(grid, body, point, step, speed);
}

inline void take_stride(const Grid& grid, const Legs& legs, const Stride& stride, Body& body,
                        Flight& flight) {
  if (legs.falls) return take_side_stride(grid, legs, stride, body, flight);
  squeeze_toward(grid, body, body.position() + stride.step, legs.speed);
}

}  // namespace peril
