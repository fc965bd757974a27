#pragma once

#include <string>
#include <vector>

#include "heat/heat.h"
#include "sim/scenario.h"

namespace peril {

// One state of an edited level, with the heat of its episodes.
struct LevelState {
  const Scenario& scenario;
  const Heat& heat;
  std::string title;
};

struct EditPictures {
  std::string before;  // PNG
  std::string after;   // PNG
};

// Draws the part of the level around the edited areas, which are outlined, with the player's deaths
// on one scale. Both heats must be of equally many episodes.
EditPictures draw_edit(const LevelState& before, const LevelState& after,
                       const std::vector<Box>& areas);

}  // namespace peril
