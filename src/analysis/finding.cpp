#include "analysis/finding.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/obstacles.h"
#include "analysis/phrase.h"

namespace peril {
namespace {

constexpr std::size_t kMaxKillersKept = 5;
// Obstacles tell of a spot if they caused this share of its deaths.
constexpr double kToldShare = 0.5;

void add_ranked(std::vector<Finding>& all, const std::vector<Finding>& more) {
  all.insert(all.end(), more.begin(), more.end());
  std::ranges::stable_sort(all, std::greater<>(), &Finding::weight);
}

void make_titles_unique(std::vector<Finding>& findings, const LevelInfo& level_info) {
  std::map<std::string, int> uses;
  for (const Finding& finding : findings) ++uses[finding.title];
  for (Finding& finding : findings) {
    if (uses[finding.title] > 1 && !finding.cells.empty())
      finding.title += ", at " + level_info.coordinates_of(finding.cells.front());
  }
}

std::vector<Finding> findings_from_deaths(const Observations& observed) {
  std::vector<Finding> findings;
  for (const auto find : {danger_spots, spawn_deaths, dominant_killers, killing_posts, safe_spots})
    add_ranked(findings, find(observed));
  return findings;
}

// A spot, or a killer that dominates, needs no finding beside those on its obstacles.
bool is_told_already(const Finding& other, std::span<const Finding> obstacles,
                     const Observations& observed, const Tally& tally) {
  if (other.kind == Finding::Kind::dominant) {
    return std::ranges::any_of(obstacles, [&](const Finding& finding) {
      return static_cast<double>(finding.obstacle->harm.deaths) + 1 >
                 other.estimate.value * static_cast<double>(tally.moments.sums[Measure::deaths]) &&
             finding.killers.front().killer == other.killers.front().killer;
    });
  }
  if (other.kind != Finding::Kind::danger_spot || !tally.obstacles) return false;
  std::set<ObstacleId> placed;
  for (const Obstacle& obstacle : observed.obstacles) {
    if (!obstacle.cells.empty()) placed.insert(obstacle.id);
  }
  const std::set<int> cells(other.cells.begin(), other.cells.end());
  double all = 0;
  double told = 0;
  for (const auto& [key, harm] : tally.obstacles->harm) {
    if (!cells.contains(key.cell)) continue;
    all += static_cast<double>(harm.deaths);
    if (placed.contains(key.source) || placed.contains(key.room))
      told += static_cast<double>(harm.deaths);
  }
  return told >= kToldShare * all;
}

}  // namespace

std::string Finding::set_killers(std::span<const Death* const> deaths, const StringTable& strings,
                                 std::string_view noun) {
  killers = killer_shares(deaths, strings);
  if (killers.empty()) return {};
  // For a dominant cause with no killer, the sentence would only repeat the finding.
  const bool repeats =
      kind == Kind::dominant && killers.size() == 1 && killers.front().killer.empty();
  const std::string sentence = repeats ? "" : phrase::killers(killers, noun);
  killers.resize(std::min(killers.size(), kMaxKillersKept));
  const Death& typical = *killers.front().typical;
  example = {typical.episode, typical.tick};
  return sentence;
}

Estimate Observations::share_of(std::span<const Death* const> deaths) const {
  Rate rate;
  for (const Death& death : sample.deaths()) rate.per[death.group] += death.weight;
  for (const Death* death : deaths) rate.count[death->group] += death->weight;
  return rate.share();
}

std::vector<Finding> findings_of(const Observations& observed) {
  std::vector<Finding> findings = findings_from_deaths(observed);
  make_titles_unique(findings, observed.level_info);
  return findings;
}

std::vector<Finding> findings_of(const Observations& observed, const Scenario& scenario,
                                 const Tally& tally) {
  std::vector<Finding> findings = worst_obstacles(observed, scenario, tally);
  std::vector<Finding> others = findings_from_deaths(observed);
  std::erase_if(others, [&](const Finding& other) {
    return is_told_already(other, findings, observed, tally);
  });
  add_ranked(findings, others);
  add_ranked(findings, watchers(observed, scenario, tally, findings));
  add_ranked(findings, idle_threats(observed, scenario, tally));
  add_ranked(findings, unvisited_places(observed, scenario));
  make_titles_unique(findings, observed.level_info);
  return findings;
}

}  // namespace peril
