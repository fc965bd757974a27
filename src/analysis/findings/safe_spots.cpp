#include <fmt/core.h>

#include <cmath>

#include "analysis/finding.h"
#include "analysis/obstacles.h"
#include "analysis/phrase.h"
#include "core/text.h"

namespace peril {
namespace {

constexpr std::size_t kMaxSafeSpots = 2;
// Ground under the first share of the level's mean danger is a candidate. It is safe if it is then
// significantly under the second.
constexpr double kCandidateShare = 0.1;
constexpr double kSafeShare = 1.0 / 3;
// A safe spot must hold at least this share of the player's exposed time.
constexpr double kMinTimeShare = 0.02;
// Any run has ground with no deaths by luck, so these groups choose it and the others test it.
constexpr int kChoosingGroups = kGroups / 2;

constexpr double kFirstSafeWeight = 0.5;
constexpr double kSafeWeightLostByRank = 0.2;

Rate in_testing_groups(Rate rate) {
  std::fill_n(rate.count.begin(), kChoosingGroups, 0);
  std::fill_n(rate.per.begin(), kChoosingGroups, 0);
  return rate;
}

// Clears the open cells above this one, through which a jump goes.
void clear_column(int index, const Grid& grid, std::vector<int>& is_calm) {
  for (Cell cell = grid.layout().cell_at(index); cell.y >= 0 && !grid.is(cell, kSolid); --cell.y)
    is_calm[grid.layout().index(cell)] = 0;
}

std::vector<Cells> candidates_of(const Observations& observed) {
  const Danger& danger = observed.danger;
  const double limit = kCandidateShare * danger.overall().value();
  const std::vector<double> nearby = danger.nearby(kChoosingGroups);
  std::vector<int> is_calm(nearby.size());
  for (int cell = 0; cell < std::ssize(nearby); ++cell)
    is_calm[cell] = danger.exposure(cell) > 0 && nearby[cell] <= limit ? 1 : 0;
  const auto time_in = [&](const Cells& cells) { return sum_of(danger.rate_of(cells).per); };
  // A fall is counted where it ends, so the edge that it began at would look calm.
  for (const Obstacle& obstacle : observed.obstacles) {
    for (const int cell : obstacle.cells) is_calm[cell] = 0;
    if (obstacle.id.kind != ObstacleId::Kind::jump || !obstacle.jump) continue;
    for (const int cell : obstacle.cells) clear_column(cell, observed.level_info.grid, is_calm);
  }
  std::vector<Cells> areas = connected_areas(observed.level_info.grid, is_calm);
  std::erase_if(areas, [&](const Cells& cells) {
    return time_in(cells) < kMinTimeShare * sum_of(danger.overall().per);
  });
  std::ranges::stable_sort(areas, std::greater<>(), time_in);
  return areas;
}

Finding safe_spot_of(Cells cells, const Observations& observed) {
  const Danger& danger = observed.danger;
  std::ranges::stable_sort(cells, std::greater<>(),
                           [&](int cell) { return danger.exposure(cell); });
  const Rate rate = danger.rate_of(cells);
  const std::int64_t deaths = std::llround(sum_of(rate.count));
  Finding finding{.kind = Finding::Kind::safe_spot,
                  .title = (cells.size() > Finding::kWideCells ? "A wide safe area, busiest "
                                                               : "A safe area ") +
                           observed.level_info.name_of(cells.front()),
                  .cells = cells,
                  .measure = "deaths_per_second",
                  .estimate = danger.estimate(rate)};
  finding.text = fmt::format(
      "The player spends {} of its time on {}, and {} there in {}. The danger is at most "
      "{} deaths a second",
      phrase::percent(sum_of(rate.per) / sum_of(danger.overall().per)),
      observed.level_info.extent_of(cells),
      deaths == 0 ? "never dies" : "dies " + counted(deaths, "time"),
      phrase::time(sum_of(rate.per)), phrase::number(finding.estimate.high.value_or(0)));
  const double mean = danger.overall().value();
  finding.text +=
      mean > 0 ? fmt::format(", where the level's mean is {}.", phrase::number(mean)) : ".";
  return finding;
}

}  // namespace

std::vector<Finding> safe_spots(const Observations& observed) {
  const Danger& danger = observed.danger;
  if (!danger.is_risk()) return {};
  const std::vector<Cells> candidates = candidates_of(observed);
  const double mean = danger.overall().value();
  std::vector<Finding> findings;
  double weight = kFirstSafeWeight;
  for (const Cells& cells : candidates) {
    const double z = critical_z(kSignificanceLevel / static_cast<double>(candidates.size()));
    const Estimate tested = danger.estimate(in_testing_groups(danger.rate_of(cells)), z);
    if (mean > 0 && tested.high.value_or(mean) > kSafeShare * mean) continue;
    findings.emplace_back(safe_spot_of(cells, observed)).weight = weight;
    weight -= kSafeWeightLostByRank;
    if (findings.size() == kMaxSafeSpots) break;
  }
  return findings;
}

}  // namespace peril
