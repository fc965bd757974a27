#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "learn/suggest/survey.h"

// Terrain is changed by copying cells of the level itself. That needs no knowledge of what makes a
// tile a wall, and keeps to the level's own art.
namespace peril {

// Each pair is a cell and the cell that is to become like it.
using Repaints = std::vector<std::pair<Cell, Cell>>;

Edit repainting(const LevelSurvey& survey, const Repaints& repaints);

// Completes a change that repaints cells, with its areas, its ways and its test. New walls that no
// tile can make are copies of a wall object, or else blocks in the scenario.
Change with_repaints(Change change, const LevelSurvey& survey, const Repaints& repaints);

// Returns the nearest cell that is wholly that terrain, or empty for 0. Its own row comes first.
std::optional<Cell> nearest_of(const LevelSurvey& survey, Cell near, Terrain terrain);

}  // namespace peril
