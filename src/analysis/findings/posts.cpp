#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "analysis/finding.h"
#include "analysis/phrase.h"
#include "core/text.h"

namespace peril {
namespace {

constexpr std::size_t kMaxPosts = 3;
constexpr int kMaxTried = 12;
// A post is the ground this near its best cell that has this share of that cell's kills.
constexpr int kPostSteps = 2;
constexpr double kShareOfBest = 0.25;
// A post needs significantly more than this many times the kills of as many ordinary cells.
constexpr double kMinPostContrast = 2;
constexpr double kMinShare = 0.02;  // of all kills
// Killers nearer than this stand where their victims do, which the danger spots already show.
constexpr double kCloseRange = 1.5;  // cells

constexpr double kRangedWeight = 0.55;
constexpr double kCloseWeight = 0.3;

double median_range(std::span<const Death* const> deaths, const GridLayout& layout) {
  std::vector<double> ranges;
  for (const Death* death : deaths) {
    const Point from = death->killer_at.value_or(death->at);
    ranges.push_back(std::hypot(from.x - death->at.x, from.y - death->at.y) /
                     to_pixels(layout.cell_size().x));
  }
  std::ranges::sort(ranges);
  return ranges[ranges.size() / 2];
}

std::int64_t total_in(const Counts& counts, const Cells& cells) {
  std::int64_t total = 0;
  for (const int cell : cells) total += counts[cell];
  return total;
}

// Returns nothing if the sample holds no kill that was made from these cells.
std::optional<Finding> finding_of(const Cells& cells, const Observations& observed) {
  const LevelInfo& level_info = observed.level_info;
  const Heat& heat = observed.heat;
  const std::vector<const Death*> deaths = observed.deaths_where([&](const Death& death) {
    return death.killer_at && std::ranges::count(cells, level_info.layout().nearest_index(
                                                            Units().inside(*death.killer_at))) > 0;
  });
  if (deaths.empty()) return std::nullopt;
  const double range = median_range(deaths, level_info.layout());
  Finding finding{.kind = Finding::Kind::post,
                  .title = "Killers stand " + level_info.name_of(cells.front()),
                  .cells = cells,
                  .measure = "share_of_deaths",
                  .estimate = observed.share_of(deaths)};
  finding.weight =
      (range > kCloseRange ? kRangedWeight : kCloseWeight) + finding.estimate.value / 4;
  // The user did not choose a log's cells, so a log's distances are given in its own units.
  const std::string distance =
      level_info.cell_word == "tile"
          ? phrase::number(range) + " tiles"
          : phrase::number(range * to_pixels(level_info.layout().cell_size().x) *
                           std::abs(level_info.units.scale.x)) +
                " units";
  finding.text = fmt::format(
      "{} were made from {}, {}. They are {} of all deaths",
      counted(total_in(heat.killer_positions, cells), "kill"), level_info.extent_of(cells),
      range > kCloseRange ? "typically on a victim " + distance + " away" : "at close range",
      phrase::share_with_interval(finding.estimate));
  if (const Counts& ticks = heat.enemy_ticks; !ticks.empty()) {
    const double share =
        static_cast<double>(total_in(ticks, cells)) / std::reduce(ticks.begin(), ticks.end(), 0.0);
    finding.text += fmt::format(", from {} of the enemies' time", phrase::percent(share));
  }
  finding.text += '.';
  finding.text += finding.set_killers(deaths, observed.sample.strings);
  return finding;
}

}  // namespace

std::vector<Finding> killing_posts(const Observations& observed) {
  Counts left = observed.heat.killer_positions;
  const double all = std::reduce(left.begin(), left.end(), 0.0);
  if (all == 0) return {};
  const double in_play = std::max(observed.danger.exposed_cells(), 2 * kPostSteps * kMaxTried);
  const double z = critical_z(kSignificanceLevel / in_play);
  Flood flood(observed.level_info.grid);
  std::vector<Finding> findings;
  for (int tried = 0; tried < kMaxTried && findings.size() < kMaxPosts; ++tried) {
    const auto best = static_cast<int>(std::ranges::max_element(left) - left.begin());
    const Cells cells = cells_of(flood.from({&best, 1}, kPostSteps, [&](int cell) {
      return static_cast<double>(left[cell]) >= kShareOfBest * static_cast<double>(left[best]);
    }));
    const auto kills = static_cast<double>(total_in(left, cells));
    for (const Flood::Reached& near : flood.from(cells, kPostSteps)) left[near.cell] = 0;
    const double ordinary = all / in_play * static_cast<double>(cells.size());
    if (kills < kMinShare * all || kills - z * std::sqrt(kills) <= kMinPostContrast * ordinary)
      continue;
    const std::optional<Finding> finding = finding_of(cells, observed);
    if (finding &&
        ((findings.empty() && observed.obstacles.empty()) || finding->weight >= kRangedWeight))
      findings.push_back(*finding);
  }
  return findings;
}

}  // namespace peril
