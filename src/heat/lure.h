#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "level/grid.h"

namespace peril {

// How strongly each cell draws an enemy: high where the heat is, and fading along open ground from
// there, never through a wall. Climbing it leads to a hot place.
class Lure {
 public:
  // No heat: every cell is at 0.
  Lure() = default;
  // `heat` has a share for each cell of the grid.
  Lure(std::span<const Share> heat, const Grid& grid);

  // 0 in a wall, and where no hot cell can be reached.
  std::int32_t at(Vec point) const {
    return pull_.empty() ? 0 : pull_[frame_.nearest_index(point)];
  }

 private:
  Frame frame_;
  std::vector<std::int32_t> pull_;
};

}  // namespace peril
