#pragma once

#include <optional>

#include "collision/grid.h"
#include "core/limits.h"

namespace peril {

// The sky ends this far above the map, which keeps every position within 32 bits.
constexpr Fixed kSkyHeight = limits::kLengthPixels * kPixel;

constexpr Direction direction_along_x(Fixed distance) {
  return distance > 0 ? Direction::right : Direction::left;
}
constexpr Direction direction_along_y(Fixed distance) {
  return distance > 0 ? Direction::down : Direction::up;
}
constexpr Vec step_toward(Direction direction, Fixed distance) {
  const Heading heading = kRightAngles[static_cast<int>(direction)];
  return {sign(heading.x) * distance, sign(heading.y) * distance};
}

struct Contact {
  Fixed distance = 0;  // The box is free to go this far.
  // This is set if a corner of the box then rests on a slanted side of a shape.
  std::optional<Segment> slope;
};

// Sweeps a box along an axis, for at most `distance`, against the solid cells, shapes and
// platforms. With `meets_floors` it also stops at one-way shapes and platforms that it is above.
// Whatever the box overlaps already does not stop it.
Contact cast(const Grid& grid, const Box& box, Direction direction, Fixed distance,
             bool meets_floors = false);

}  // namespace peril
