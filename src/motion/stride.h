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
Vec limited(Vec offset, Fixed speed);

// Toward a point. What a wall takes from one axis goes to the other, which lines the body up with a
// gap that is only just wide enough.
void squeeze_toward(const Grid& grid, Body& body, Vec point, Fixed speed);

void take_stride(const Grid& grid, const Legs& legs, const Stride& stride, Body& body,
                 Flight& flight);

}  // namespace peril
