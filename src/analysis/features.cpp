#include "analysis/features.h"

#include "core/text.h"
#include "nav/sight.h"

namespace peril {
namespace {

// Open ground has a clear line of this many cells in at least this many of the rays.
constexpr int kOpenCells = 3;
constexpr int kRays = 16;
constexpr int kOpenRays = 12;
// A chokepoint is at most this many cells wide.
constexpr int kNarrowCells = 2;
// From a dead end, all that is this many steps away lies in one narrow gap.
constexpr int kDeadEndSteps = 4;

FeatureSet bit_if(bool holds, std::string_view name) {
  return holds ? feature_bit(index_named(kFeatures, name)) : 0;
}

bool is_open(const Atlas& atlas, int cell) {
  const Vec from = atlas.centre_of(cell);
  int clear = 0;
  for (int ray = 0; ray < kRays; ++ray) {
    const Vec way =
        heading_of(ray * (kFullTurn / kRays)).times(kOpenCells * atlas.frame().cell_size().x);
    clear += line_is_clear(atlas.grid, from, from + way) ? 1 : 0;
  }
  return clear >= kOpenRays;
}

bool is_dead_end(const Atlas& atlas, int cell, Flood& flood) {
  Cell low{INT32_MAX, INT32_MAX};
  Cell high{-1, -1};
  for (const auto [near, steps] : flood.from({&cell, 1}, kDeadEndSteps)) {
    if (steps < kDeadEndSteps) continue;
    const Cell at = atlas.frame().cell_at(near);
    low = {std::min(low.x, at.x), std::min(low.y, at.y)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y)};
  }
  return high.x < 0 || std::max(high.x - low.x, high.y - low.y) <= kNarrowCells;
}

FeatureSet geometry_of(const Atlas& atlas, int index, Flood& flood) {
  const Cell cell = atlas.frame().cell_at(index);
  if (atlas.grid.is(cell, kSolid)) return 0;
  // The open cells on each side, up to the next wall.
  const auto room = [&](Way way) {
    const bool is_across = way == Way::left || way == Way::right;
    return std::abs(atlas.grid.next_wall(cell, way) - (is_across ? cell.x : cell.y)) - 1;
  };
  const int across = std::min(room(Way::left), room(Way::right));
  const int down = std::min(room(Way::up), room(Way::down));
  const bool is_narrow = (room(Way::left) + room(Way::right) < kNarrowCells && down > 0) ||
                         (room(Way::up) + room(Way::down) < kNarrowCells && across > 0);
  return bit_if(is_open(atlas, index), "open") |
         bit_if(across == 0 || (down == 0 && !atlas.is_side_view), "cover") |
         bit_if(is_narrow, "chokepoint") | bit_if(is_dead_end(atlas, index, flood), "dead_end") |
         bit_if(atlas.grid.next_wall(cell, Way::down) == Grid::kNoWall, "pit");
}

}  // namespace

std::vector<FeatureSet> features_of(const Atlas& atlas, const Cells& cells) {
  Flood flood(atlas.grid);
  std::vector<FeatureSet> nearness(atlas.frame().size());
  const auto mark = [&](const Cells& sources, int steps, std::string_view name) {
    const FeatureSet bit = bit_if(true, name);
    for (const Flood::Reached& near : flood.from(sources, steps)) nearness[near.cell] |= bit;
  };
  mark(atlas.hazards, 1, "hazard_1");
  mark(atlas.patrols, 1, "patrol_1");
  mark(atlas.patrols, 4, "patrol_4");
  mark(atlas.enemy_starts, 3, "enemy_3");
  mark(atlas.enemy_starts, 8, "enemy_8");
  mark(atlas.player_starts, 4, "start_4");
  std::vector<FeatureSet> features;
  features.reserve(cells.size());
  for (const int cell : cells) features.push_back(nearness[cell] | geometry_of(atlas, cell, flood));
  return features;
}

}  // namespace peril
