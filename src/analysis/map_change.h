#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/danger.h"
#include "analysis/level_info.h"
#include "analysis/rate.h"

namespace peril {

enum class Harm : std::uint8_t { deaths, damage, sightings };
constexpr std::array<std::string_view, 3> kHarmNames{"deaths", "damage", "sightings"};

// A RegionChange is a connected area where one kind of harm rose or fell significantly.
struct RegionChange {
  bool is_worse = false;
  Cells cells;  // The first cell is where it changed most.
  RateChange per_episode;
  RateChange per_second;
  std::string title;
  std::string text;
};

struct MapChange {
  Harm harm = Harm::deaths;
  std::vector<RegionChange> regions;  // The largest change comes first.
  // A value is log2(after / before) where there is a change, and 0 elsewhere.
  Surface surface;
  int tests = 0;
};

// Returns a grid that spans both, has the cells of `after`, and is open wherever either is. Throws
// InputError past the limit on cells.
Grid common_grid(const Grid& before, const Grid& after);

// Moves the counts onto another grid. Each cell's counts go to the cell that holds its centre.
Tally regridded(const Tally& tally, const Grid& grid);

// Returns the change in deaths, and then in damage and in sightings where the runs have them apart
// from deaths. Both tallies must be on the grid of `level_info`. If nothing changed, the chance
// that any region is reported is at most kSignificanceLevel.
std::vector<MapChange> map_changes(const LevelInfo& level_info, const Tally& before,
                                   const Tally& after, bool paired);

}  // namespace peril
