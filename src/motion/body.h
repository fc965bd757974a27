#pragma once

#include <optional>

#include "core/geometry.h"
#include "level/grid.h"

namespace peril {

// A box that moves against the grid. It always fits, given that it did when it was placed.
class Body {
 public:
  Body() = default;
  Body(Vec position, Vec half) : position_(position), half_(half) {}

  Vec position() const { return position_; }
  Vec half() const { return half_; }
  Box box() const { return Box::around(position_, half_); }

  // Puts it there, whatever is in the way.
  void place(Vec position) {
    position_ = position;
    room_ = {};
  }

  // Moves along x, then along y; each stops flush against a wall. False if a wall stopped it.
  bool slide(const Grid& grid, Vec step) {
    if (!room_.contains(position_ + step)) return slide_far(grid, step);
    position_ = position_ + step;
    return true;
  }

  // Whether slide() would go the whole way.
  bool can_slide(const Grid& grid, Vec step) {
    return room_.contains(position_ + step) || can_slide_far(grid, step);
  }

 private:
  bool slide_far(const Grid& grid, Vec step);
  bool can_slide_far(const Grid& grid, Vec step);
  void survey(const Grid& grid, Vec step);

  Vec position_;
  Vec half_;
  // Positions around its own at which it is known to fit. Most steps stay inside, and so never
  // look at the grid. It only saves work: results are the same without it.
  Box room_;
};

// How far a box that fits can go along one axis, up to `distance`, which has a sign.
Fixed free_way_x(const Grid& grid, const Box& box, Fixed distance);
Fixed free_way_y(const Grid& grid, const Box& box, Fixed distance);

// The nearest position at which a box fits, at most `reach` cells away.
std::optional<Vec> nearest_fit(const Grid& grid, Vec position, Vec half, int reach);

}  // namespace peril
