#pragma once

#include <array>
#include <string>
#include <vector>

#include "cli/command.h"
#include "level/grid.h"
#include "level/level.h"

namespace peril {

// The flags of a command that reads a level without a scenario.
struct LevelFlags {
  struct Loaded {
    Level level;
    Grid grid;
  };

  void declare(Flags& flags);
  // Prints the level's warnings.
  Loaded load() const;

  std::string file;
  std::array<std::vector<std::string>, kTerrainKinds.size()> selectors;
};

}  // namespace peril
