#include <fmt/core.h>

#include <cmath>

#include "analysis/finding.h"
#include "analysis/phrase.h"
#include "core/text.h"

namespace peril {
namespace {

constexpr std::size_t kMaxSpots = 5;
constexpr std::size_t kMaxPeaksTried = 200;
// A spot is the ground this near its peak that has this share of the peak's danger.
constexpr int kSpotSteps = 6;
constexpr double kShareOfPeak = 0.5;
// A peak has no higher cell within this many steps, and no other spot.
constexpr int kPeakSteps = 2;
// A spot must be significantly more than this many times as dangerous as the ground that is in no
// earlier spot. That includes its own, since a spot is cut to hold the deaths, which leaves the
// ground around it looking calmer than it is.
constexpr double kMinContrast = 1.25;
constexpr double kMinDeaths = 5;

struct Spot {
  Cells cells;
  Rate rate;
  Estimate estimate;
};

// Returns the local maxima of danger, the highest first.
Cells peaks_of(const Observations& observed, Flood& flood) {
  const Surface& surface = observed.danger.surface();
  const auto is_candidate = [&](int cell) {
    return observed.heat.player_deaths[cell] > 0 && observed.danger.exposure(cell) > 0;
  };
  Cells peaks;
  for (int cell = 0; cell < std::ssize(surface.values); ++cell) {
    const auto is_higher = [&](const Flood::Reached& near) {
      return is_candidate(near.cell) && surface.values[near.cell] > surface.values[cell];
    };
    if (is_candidate(cell) && std::ranges::none_of(flood.from({&cell, 1}, kPeakSteps), is_higher))
      peaks.push_back(cell);
  }
  std::ranges::stable_sort(peaks, std::greater<>(), [&](int cell) { return surface.values[cell]; });
  peaks.resize(std::min(peaks.size(), kMaxPeaksTried));
  return peaks;
}

std::vector<Spot> spots_of(const Observations& observed) {
  const Danger& danger = observed.danger;
  const std::vector<double>& values = danger.surface().values;
  // Any cell might have been the peak, so the test allows for that many tries.
  const double z = critical_z(kSignificanceLevel / std::max(1, danger.exposed_cells()));
  Flood flood(observed.level_info.grid);
  std::vector<bool> is_taken(values.size());
  Rate rest = danger.overall();
  std::vector<Spot> spots;
  for (const int peak : peaks_of(observed, flood)) {
    if (is_taken[peak]) continue;
    const Cells cells = cells_of(flood.from({&peak, 1}, kSpotSteps, [&](int cell) {
      return !is_taken[cell] && values[cell] >= kShareOfPeak * values[peak];
    }));
    const Rate rate = danger.rate_of(cells);
    if (sum_of(rate.count) < kMinDeaths || danger.estimate(rate).low <= danger.overall().value() ||
        std::ssize(cells) == danger.exposed_cells() ||
        danger.estimate(rate, z).low <= kMinContrast * rest.value())
      continue;
    rest -= rate;
    for (const Flood::Reached& near : flood.from(cells, kPeakSteps)) is_taken[near.cell] = true;
    spots.push_back({cells, rate, danger.estimate(rate)});
  }
  std::ranges::stable_sort(spots, std::greater<>(),
                           [](const Spot& spot) { return sum_of(spot.rate.count); });
  spots.resize(std::min(spots.size(), kMaxSpots));
  return spots;
}

Finding finding_of(const Spot& spot, const Observations& observed) {
  const LevelInfo& level_info = observed.level_info;
  const Rate& overall = observed.danger.overall();
  const int centre = spot.cells.front();
  const std::string deaths =
      fmt::format("{} ({} of all)", counted(std::llround(sum_of(spot.rate.count)), "death"),
                  phrase::percent(sum_of(spot.rate.count) / sum_of(overall.count)));
  const std::string ground = level_info.extent_of(spot.cells);
  const std::string times = phrase::number(spot.estimate.value / overall.value());
  Finding finding{.cells = spot.cells, .estimate = spot.estimate};
  if (observed.danger.is_risk()) {
    finding.title = "Danger spot " + level_info.name_of(centre);
    finding.measure = "deaths_per_second";
    finding.text = fmt::format(
        "On {} there are {}, though the player spends only {} of the time there. A second spent "
        "there is {} times as deadly as the level's average.",
        ground, deaths, phrase::percent(sum_of(spot.rate.per) / sum_of(overall.per)), times);
  } else {
    finding.kind = Finding::Kind::hot_spot;
    finding.title = "Many deaths " + level_info.name_of(centre);
    finding.measure = "deaths_per_cell";
    finding.text = fmt::format(
        "On {1} there are {0}: {2}, which is {3} times the mean of the ground in play.", deaths,
        ground, phrase::with_interval(spot.estimate, "to a " + level_info.cell_word), times);
  }
  Cells sorted = spot.cells;
  std::ranges::sort(sorted);
  const auto is_in_spot = [&](const Death& death) {
    return std::ranges::binary_search(sorted, death.cell);
  };
  finding.text += finding.set_killers(observed.deaths_where(is_in_spot), observed.sample.strings);
  return finding;
}

}  // namespace

std::vector<Finding> danger_spots(const Observations& observed) {
  std::vector<Finding> findings;
  for (const Spot& spot : spots_of(observed)) {
    findings.emplace_back(finding_of(spot, observed)).weight =
        Finding::kTollWeight + sum_of(spot.rate.count) / sum_of(observed.danger.overall().count);
  }
  return findings;
}

}  // namespace peril
