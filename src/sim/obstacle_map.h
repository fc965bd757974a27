#pragma once

#include <memory>
#include <span>
#include <vector>

#include "bot/bot_nav_data.h"
#include "sim/obstacle_counts.h"

namespace peril {

// Where a level's obstacles are, for counting the tries at them. Enemies move, and jumps follow
// from the floors, so neither is listed here.
struct ObstacleMap {
  struct Area {
    ObstacleId id;
    Box bounds;                  // Only a hazard or a pit has them.
    StringId entry = kNoString;  // This is the entry of a hazard that is a thing.
  };

  std::vector<Area> areas;
  // A player in a cell is trying the areas of that cell's set. The first set is empty.
  std::vector<std::vector<int>> sets{1};
  std::vector<int> set_of_cell;
  // The player meets an actor that is in sight within this distance. Each archetype has one.
  std::vector<Fixed> meeting_distances;
  Tick stretch_ticks = 0;                      // Each stretch is a travel of this long.
  std::shared_ptr<const BotNavData> nav_data;  // Only a side view has it.

  std::span<const int> areas_at(int cell) const { return sets[set_of_cell[cell]]; }
};

}  // namespace peril
