#pragma once

#include <optional>

#include "collision/grid.h"
#include "heat/heat.h"
#include "import/art.h"
#include "report/canvas.h"

namespace peril {

// A level's art or a log's background, in one piece, at the scale of the level's PNGs.
struct PaintedArt {
  Canvas canvas;
  bool is_whole = true;  // Otherwise some walls may be missing from it.
};

// `units` map the layout's pixels to the art's. Returns nothing if there is no art to draw, and
// adds a warning for a picture that cannot be decoded.
std::optional<PaintedArt> paint_art(const Art& art, const Units& units, const GridLayout& layout,
                                    Warnings& warnings);

}  // namespace peril
