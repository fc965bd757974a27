#pragma once

#include <span>

#include "analysis/danger.h"
#include "analysis/obstacles.h"

namespace peril {

// Sets the cells of each obstacle that has done harm. The grid has every door open.
void place_obstacles(std::span<Obstacle> obstacles, const Tally& tally, const Grid& grid);

// Gives each cell of an obstacle that obstacle's risk for each try, in percent. Where two overlap,
// the one with the higher toll shows. The result is empty if no obstacle has a place.
Surface risk_surface(std::span<const Obstacle> obstacles, const Heat& heat);

}  // namespace peril
