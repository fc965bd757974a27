#pragma once

#include <vector>

#include "level/cover.h"

namespace peril {

// The bounds of the points, but for strays: those that lie many times farther out than the bulk is
// wide. The bulk counts as at least `least_span` wide. There is at least one point.
Bounds bounds_without_strays(std::vector<Point> points, double least_span);

// A round cell size that cuts an area into a readable grid for this many positions.
double cell_size_for(const Bounds& bounds, double positions);

}  // namespace peril
