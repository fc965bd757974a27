#pragma once

#include "level/level.h"

namespace peril {

// How the pixels of a frame map to the coordinates that the user knows. An outside log may be in
// metres or in millimetres, so its cells lie on a stand-in frame. A run's units change nothing.
struct Units {
  Point origin;
  Point scale{1, 1};

  Point outside(Point pixels) const {
    return {origin.x + scale.x * pixels.x, origin.y + scale.y * pixels.y};
  }
  Point outside(Vec position) const {
    return outside(Point{to_pixels(position.x), to_pixels(position.y)});
  }
  // What lies past the limit on coordinates is held at it.
  Vec inside(Point point) const;

  friend bool operator==(const Units&, const Units&) = default;
};

}  // namespace peril
