#include "analysis/obstacle_places.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

namespace peril {
namespace {

// An enemy's or a room's ground is the least circle that holds this share of its toll.
constexpr double kTollInCircle = 0.8;
// That ground is a place of danger if it surely has this many times the damage of the quiet ground,
// for the time spent on it.
constexpr double kMinDamageContrast = 1.25;
constexpr std::int64_t kMinHitsToPlace = 5;
// A pit or a hazard is marked at a jump that is behind this share of its toll.
constexpr double kJumpShareToPlace = 0.5;
constexpr std::size_t kMaxCircles = 200;
// Ground with less than this share of the player's time is too little to compare with.
constexpr double kMinQuietTimeShare = 0.05;
// A risk from fewer tries is drawn as resting on little play.
constexpr std::int64_t kEnoughTries = 30;

// Returns the least value that that share of the hits' weight does not exceed.
template <class Measure>
std::int64_t quantile_of(std::span<const Death> hits, double share, Measure measure) {
  std::vector<std::pair<std::int64_t, double>> sorted;
  double left = 0;
  for (const Death& hit : hits) {
    sorted.emplace_back(measure(hit.cell), hit.weight);
    left += share * hit.weight;
  }
  std::ranges::sort(sorted);
  for (const auto& [value, weight] : sorted) {
    left -= weight;
    if (left <= 0) return value;
  }
  return sorted.back().first;
}

std::int64_t squared_steps(Cell a, Cell b) { return squared(a.x - b.x) + squared(a.y - b.y); }

// Returns the cell with a hit that is nearest to the median of them all.
int centre_of_hits(std::span<const Death> hits, const GridLayout& layout) {
  const auto median = [&](int Cell::* axis) {
    return static_cast<int>(
        quantile_of(hits, 0.5, [&](int cell) { return layout.cell_at(cell).*axis; }));
  };
  const Cell middle{median(&Cell::x), median(&Cell::y)};
  return std::ranges::min(
             hits, {},
             [&](const Death& hit) { return squared_steps(layout.cell_at(hit.cell), middle); })
      .cell;
}

// The circle stops at walls.
Cells circle_of(std::span<const Death> hits, const Heat& heat, Flood& flood) {
  const GridLayout& layout = heat.layout;
  const int centre = centre_of_hits(hits, layout);
  const auto distance = [&](int cell) {
    return squared_steps(layout.cell_at(cell), layout.cell_at(centre));
  };
  const std::int64_t farthest = quantile_of(hits, kTollInCircle, distance);
  Cells cells = cells_of(flood.from({&centre, 1}, Flood::kAnyDistance,
                                    [&](int cell) { return distance(cell) <= farthest; }));
  std::erase_if(cells, [&](int cell) { return cell != centre && heat.player_ticks[cell] == 0; });
  return cells;
}

// A jump lies where it is taken, and not where those who miss it end. A pit reaches from where they
// end up to its jump.
Cells terrain_cells(const Obstacle& obstacle, const Grid& grid) {
  const GridLayout& layout = grid.layout();
  const bool has_jump = obstacle.jump && obstacle.jump_share >= kJumpShareToPlace;
  Cells cells = has_jump ? obstacle.jump->cells : Cells{centre_of_hits(obstacle.hits, layout)};
  if (obstacle.id.kind == ObstacleId::Kind::jump) return cells;
  const int top = layout.cell_at(std::ranges::max(cells)).y;
  std::swap(cells.front(), cells[cells.size() / 2]);
  std::set<int> known(cells.begin(), cells.end());
  std::vector<Cell> ends;
  ends.reserve(obstacle.hits.size());
  for (const Death& hit : obstacle.hits) ends.push_back(layout.cell_at(hit.cell));
  // A column of a pit in which nobody happened to end is a part of it too.
  if (obstacle.id.kind == ObstacleId::Kind::pit) {
    const auto [left, right] = std::ranges::minmax(ends, {}, &Cell::x);
    for (Cell cell{left.x, layout.height() - 1}; cell.x < right.x; ++cell.x) {
      if (!grid.is(cell, kSolid | kOneWay)) ends.push_back(cell);
    }
  }
  for (Cell cell : ends) {
    do {
      if (known.insert(layout.index(cell)).second) cells.push_back(layout.index(cell));
    } while (has_jump && --cell.y >= top && !grid.is(cell, kSolid | kOneWay));
  }
  return cells;
}

template <class Range>
Rate damage_rate_on(Range cells, const GroupedCounts& grouped) {
  Rate rate;
  for (const int cell : cells) {
    for (int group = 0; group < kGroups && grouped.exposure.has(cell); ++group) {
      rate.count[group] += static_cast<double>(grouped.damage[cell][group]);
      rate.per[group] += static_cast<double>(grouped.exposure[cell][group]);
    }
  }
  return rate;
}

}  // namespace

// On a level whose risk is even, an enemy's harm lies wherever the player spends time. So its
// circle is tested against the ground that belongs to no obstacle.
void place_obstacles(std::span<Obstacle> obstacles, const Tally& tally, const Grid& grid) {
  Flood flood(grid);
  const Heat& heat = tally.heat;
  std::vector<Obstacle*> circles;
  std::vector<bool> is_claimed(heat.layout.size());
  for (Obstacle& obstacle : obstacles) {
    if (obstacle.hits.empty()) continue;
    const ObstacleId::Kind kind = obstacle.id.kind;
    if (kind != ObstacleId::Kind::enemy && kind != ObstacleId::Kind::room) {
      obstacle.cells = terrain_cells(obstacle, grid);
    } else if (obstacle.harm.hits >= kMinHitsToPlace && circles.size() < kMaxCircles) {
      circles.emplace_back(&obstacle)->cells = circle_of(obstacle.hits, heat, flood);
    }
    for (const int cell : obstacle.cells) is_claimed[cell] = true;
  }
  const auto cells = std::views::iota(0, heat.layout.size());
  const Rate all = damage_rate_on(cells, tally.grouped);
  const Rate quiet = damage_rate_on(
      cells | std::views::filter([&](int cell) { return !is_claimed[cell]; }), tally.grouped);
  const double dispersion = std::max(1.0, all.dispersion().index);
  const auto visited =
      std::ranges::count_if(heat.exposed_ticks, [](std::int64_t ticks) { return ticks > 0; });
  const double z = critical_z(kSignificanceLevel / std::max(1.0, static_cast<double>(visited)));
  for (Obstacle* obstacle : circles) {
    const Rate own = damage_rate_on(std::span(obstacle->cells), tally.grouped);
    Rate rest = all;
    rest -= own;
    const Rate& other = sum_of(quiet.per) >= kMinQuietTimeShare * sum_of(all.per) ? quiet : rest;
    const std::optional<double> ordinary = other.estimate(dispersion).high;
    if (!ordinary || own.estimate(dispersion, z).low <= kMinDamageContrast * *ordinary)
      obstacle->cells.clear();
  }
}

Surface risk_surface(std::span<const Obstacle> obstacles, const Heat& heat) {
  const auto is_drawn = [](const Obstacle& obstacle) {
    return !obstacle.cells.empty() && !obstacle.is_told_by_others;
  };
  if (std::ranges::none_of(obstacles, is_drawn)) return {};
  Surface surface = surface_of(Counts(heat.layout.size()), heat.player_ticks);
  // A room lies under the obstacles that are in it.
  for (const bool is_room : {true, false}) {
    for (const Obstacle& obstacle : obstacles | std::views::reverse) {
      if (!is_drawn(obstacle) || (obstacle.id.kind == ObstacleId::Kind::room) != is_room) continue;
      for (const int cell : obstacle.cells) {
        surface.values[cell] = 100 * obstacle.risk().value();
        surface.evidence[cell] =
            obstacle.tries() < kEnoughTries ? Surface::Evidence::thin : Surface::Evidence::enough;
      }
    }
  }
  return surface;
}

}  // namespace peril
