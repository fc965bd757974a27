#pragma once

#include <vector>

#include "analysis/surface.h"

namespace peril {

// Maps a surface's values onto the colour scale.
struct ColourScale {
  double top = 0;           // 0 where every value is.
  bool is_clipped = false;  // Some values lie above `top`.

  explicit ColourScale(const Surface& surface);

  // By the square root, since a few cells near the start often hold most of a map's total.
  double level(double value) const;
  // Round values from 0 up, spread along the scale.
  std::vector<double> marks() const;
};

}  // namespace peril
