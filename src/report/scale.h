#pragma once

#include <string>
#include <vector>

#include "analysis/surface.h"
#include "report/colour.h"

namespace peril {

// Maps a surface's values onto the colour scale.
struct ColourScale {
  double top = 0;           // 0 where every value is.
  bool is_clipped = false;  // Some values lie above `top`.

  bool is_change = false;  // Its values are doublings, either way from 0.

  explicit ColourScale(const Surface& surface, bool of_change = false);

  Colour colour_at(double level) const {
    return is_change ? change_colour(level) : heat_colour(level);
  }
  std::string label(double value) const;

  // By the square root, since a few cells near the start often hold most of a map's total.
  double level(double value) const;
  // Round values from 0 up, spread along the scale.
  std::vector<double> marks() const;
};

}  // namespace peril
