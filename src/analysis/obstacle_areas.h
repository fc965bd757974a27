#pragma once

#include <memory>
#include <span>
#include <vector>

#include "collision/flood.h"
#include "level/level.h"
#include "sim/obstacle_map.h"
#include "sim/scenario.h"

namespace peril {

// A pit, or a patch of hazards that touch each other.
struct HazardArea {
  ObstacleMap::Area area;
  Cells cells;
};

std::vector<HazardArea> hazard_areas(const Scenario& scenario);

// Returns what Scenario::obstacle_map needs. The level's named objects may mark its rooms.
std::shared_ptr<const ObstacleMap> map_obstacles(const Scenario& scenario,
                                                 std::span<const Object> objects);

}  // namespace peril
