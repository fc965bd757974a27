#include "analysis/features.h"

#include "collision/sight.h"
#include "core/assert.h"
#include "core/text.h"

namespace peril {
namespace {

// Open ground has a clear line of this many cells in at least this many of the rays.
constexpr int kOpenCells = 3;
constexpr int kRays = 16;
constexpr int kOpenRays = 12;
// A chokepoint is at most this many cells wide.
constexpr int kNarrowCells = 2;
// In a dead end, all cells that are this many steps away lie in one narrow gap.
constexpr int kDeadEndSteps = 4;

FeatureSet bit_if(bool holds, std::string_view name) {
  PERIL_ASSERT(index_named(kFeatures, name) >= 0);
  return holds ? feature_bit(index_named(kFeatures, name)) : 0;
}

bool is_open(const LevelInfo& level_info, int cell) {
  const Vec from = level_info.centre_of(cell);
  const Fixed range = kOpenCells * level_info.layout().cell_size().x;
  int clear = 0;
  for (int ray = 0; ray < kRays; ++ray) {
    const Vec to = from + heading_of(ray * (kFullTurn / kRays)).times(range);
    clear += line_is_clear(level_info.grid, from, to) ? 1 : 0;
  }
  return clear >= kOpenRays;
}

bool is_dead_end(const LevelInfo& level_info, int cell, Flood& flood) {
  Cell low{INT32_MAX, INT32_MAX};
  Cell high{-1, -1};
  for (const auto [near, steps] : flood.from({&cell, 1}, kDeadEndSteps)) {
    if (steps < kDeadEndSteps) continue;
    const Cell at = level_info.layout().cell_at(near);
    low = {std::min(low.x, at.x), std::min(low.y, at.y)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y)};
  }
  return high.x < 0 || std::max(high.x - low.x, high.y - low.y) <= kNarrowCells;
}

FeatureSet geometry_features(const LevelInfo& level_info, const Grid& cells, int index,
                             Flood& flood) {
  const Cell cell = level_info.layout().cell_at(index);
  if (level_info.grid.is(cell, kSolid)) return 0;
  const auto clearance = [&](Direction direction) {
    const bool is_across = direction == Direction::left || direction == Direction::right;
    return std::abs(cells.next_wall(cell, direction) - (is_across ? cell.x : cell.y)) - 1;
  };
  const int across = std::min(clearance(Direction::left), clearance(Direction::right));
  const int down = std::min(clearance(Direction::up), clearance(Direction::down));
  const bool is_narrow =
      (clearance(Direction::left) + clearance(Direction::right) < kNarrowCells && down > 0) ||
      (clearance(Direction::up) + clearance(Direction::down) < kNarrowCells && across > 0);
  const bool is_over_pit = cells.next_wall(cell, Direction::down) == Grid::kNoWall;
  return bit_if(is_open(level_info, index), "open") |
         bit_if(!is_over_pit && (across == 0 || (down == 0 && !level_info.is_side_view)), "cover") |
         bit_if(is_narrow, "chokepoint") |
         bit_if(is_dead_end(level_info, index, flood), "dead_end") | bit_if(is_over_pit, "pit");
}

}  // namespace

std::vector<FeatureSet> features_of(const LevelInfo& level_info, const Cells& cells) {
  Flood flood(level_info.grid);
  std::vector<FeatureSet> nearness(level_info.layout().size());
  const auto mark = [&](const Cells& sources, int steps, std::string_view name) {
    const FeatureSet bit = bit_if(true, name);
    for (const Flood::Reached& near : flood.from(sources, steps)) nearness[near.cell] |= bit;
  };
  mark(level_info.hazards, 1, "hazard_1");
  mark(level_info.patrols, 1, "patrol_1");
  mark(level_info.patrols, 4, "patrol_4");
  mark(level_info.enemy_starts, 3, "enemy_3");
  mark(level_info.enemy_starts, 8, "enemy_8");
  mark(level_info.player_starts, 4, "start_4");
  const Grid whole_cells = level_info.grid.in_whole_cells();
  std::vector<FeatureSet> features;
  features.reserve(cells.size());
  for (const int cell : cells)
    features.push_back(nearness[cell] | geometry_features(level_info, whole_cells, cell, flood));
  return features;
}

}  // namespace peril
