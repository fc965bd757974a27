#include "heat/lore.h"

#include <cmath>
#include <utility>

#include "level/flood.h"

namespace peril {
namespace {

// Ground within the sanctuary's radius is part of it unless the walk there is this much longer.
constexpr double kLongestDetour = 1.5;
constexpr int kDreadSteps = 4;  // cells

// Whatever was counted at all stays above 0.
std::vector<Share> shares_of(const Counts& counts, std::int64_t peak, int cells) {
  std::vector<Share> shares(cells);
  for (std::size_t i = 0; i < counts.size() && peak > 0; ++i) {
    const double share = static_cast<double>(counts[i]) / static_cast<double>(peak);
    shares[i] = static_cast<Share>(std::ceil(std::min(1.0, share) * kWhole));
  }
  return shares;
}

}  // namespace

Lore::Lore(const Heat& heat, const Grid& grid, Sanctuary sanctuary)
    : frame_(grid.frame()),
      sanctuary_(std::move(sanctuary)),
      is_sanctuary_(frame_.size()),
      steps_(frame_.size(), Flood::kAnyDistance) {
  mark_sanctuary(grid);
  Cells starts;
  for (const Vec start : sanctuary_.starts) starts.push_back(frame_.nearest_index(start));
  Flood flood(grid);
  for (const auto [cell, steps] : flood.from(starts, Flood::kAnyDistance)) steps_[cell] = steps;

  const int cells = frame_.size();
  const Counts& traffic = traffic_of(heat);
  const std::int64_t most_fights =
      std::max(peak_of(heat.killer_positions), peak_of(heat.enemy_deaths));
  signs_ = {shares_of(traffic, peak_of(traffic), cells),
            shares_of(heat.player_deaths, peak_of(heat.player_deaths), cells),
            shares_of(heat.killer_positions, most_fights, cells),
            shares_of(heat.enemy_deaths, most_fights, cells)};
  is_blank_ = peak_of(traffic) == 0;

  std::vector<Share> bait = signs_.front();
  for (int cell = 0; cell < cells; ++cell) bait[cell] = is_sanctuary(cell) ? 0 : bait[cell];
  lure_ = Lure(bait, grid);
}

void Lore::mark_sanctuary(const Grid& grid) {
  if (sanctuary_.radius == 0) return;
  const Vec tile = frame_.cell_size();
  const int most_steps = rounded(kLongestDetour * sanctuary_.radius / std::min(tile.x, tile.y));
  Flood flood(grid);
  for (const std::vector<Vec>* places : {&sanctuary_.starts, &sanctuary_.checkpoints}) {
    for (const Vec place : *places) {
      const int middle = frame_.nearest_index(place);
      for (const Flood::Reached reached : flood.from({&middle, 1}, most_steps)) {
        const Vec centre = frame_.box(frame_.cell_at(reached.cell)).centre();
        if (squared_length(centre - place) <= squared(sanctuary_.radius))
          is_sanctuary_[reached.cell] = true;
      }
    }
  }
}

std::int64_t Lore::peak_of(const Counts& counts) const {
  std::int64_t peak = 0;
  for (int cell = 0; cell < std::ssize(counts); ++cell) {
    if (!is_sanctuary(cell)) peak = std::max(peak, counts[cell]);
  }
  return peak;
}

const Counts& traffic_of(const Heat& heat) {
  if (!heat.exposed_ticks.empty()) return heat.exposed_ticks;
  return heat.player_ticks.empty() ? heat.player_deaths : heat.player_ticks;
}

std::vector<Share> dread_of(const Counts& deaths, const Grid& grid) {
  std::vector<double> near(deaths.size());
  Flood flood(grid);
  double peak = 0;
  for (int cell = 0; cell < std::ssize(deaths); ++cell) {
    if (deaths[cell] == 0) continue;
    for (const auto [reached, steps] : flood.from({&cell, 1}, kDreadSteps)) {
      near[reached] += static_cast<double>(deaths[cell]) * (kDreadSteps + 1 - steps);
      peak = std::max(peak, near[reached]);
    }
  }
  std::vector<Share> dread(peak > 0 ? near.size() : 0);
  for (std::size_t i = 0; i < dread.size(); ++i) dread[i] = rounded(near[i] / peak * kWhole);
  return dread;
}

}  // namespace peril
