#include "analysis/obstacles.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/finding.h"
#include "analysis/obstacle_text.h"
#include "analysis/phrase.h"
#include "core/text.h"

namespace peril {
namespace {

constexpr std::size_t kMaxObstacles = 8;
// An obstacle needs this share of the level's toll, or the second share if it has no place.
constexpr double kMinTollShare = 0.02;
constexpr double kMinPlacelessTollShare = 0.2;

// A jump with this share of a pit's toll is spoken of as the only one.
constexpr double kWholeShare = 0.8;

constexpr std::size_t kMaxWatchers = 3;
constexpr double kMinSightingShare = 0.1;
constexpr double kWatcherWeight = 0.6;

double share_in(std::int64_t part, std::int64_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(1, whole));
}

std::string toll_sentence(const Obstacle& obstacle, const Measures& sums) {
  const HarmCounts& harm = obstacle.harm;
  const std::string deaths =
      fmt::format("{}, {} of all deaths", counted(harm.deaths, "death"),
                  phrase::percent(share_in(harm.deaths, sums[Measure::deaths])));
  if (sums[Measure::damage] == sums[Measure::deaths]) {
    if (harm.deaths == 0) return " It kills nobody.";
    return fmt::format(" {} {}.", obstacle.is_deadly() ? "That is" : "It causes", deaths);
  }
  const std::string damage =
      fmt::format(" It takes {} of all the health that is lost, {} for each try,",
                  phrase::percent(share_in(harm.damage, sums[Measure::damage])),
                  phrase::number(share_in(harm.damage, obstacle.tries())));
  return damage +
         (harm.deaths == 0 ? " and kills nobody." : fmt::format(" and causes {}.", deaths));
}

std::string timing_sentence(StringId entry, const WorldDef& def) {
  const auto hazard = std::ranges::find(def.props, entry, &Prop::entry);
  if (hazard == def.props.end()) return {};
  const auto time = [&](Tick ticks) { return phrase::time(1.0 * ticks / def.tick_rate); };
  if (!hazard->path.empty())
    return fmt::format(" It moves, and goes round in {}.", time(hazard->path.period()));
  return hazard->is_timed_hazard()
             ? fmt::format(" It is on for {} and off for {}.", time(hazard->on), time(hazard->off))
             : "";
}

Finding finding_of(const Obstacle& obstacle, const Observations& observed, const Scenario& scenario,
                   const Measures& sums) {
  const StringTable& strings = scenario.world_def.strings;
  Finding finding{
      .kind = obstacle.cells.empty() ? Finding::Kind::enemy : Finding::Kind::danger_spot,
      .title = title_of(obstacle, observed.level_info, strings),
      .text = risk_sentence(obstacle, scenario.world_def) + toll_sentence(obstacle, sums),
      .cells = obstacle.cells,
      .measure = "risk_per_try",
      .estimate = obstacle.risk().share(),
      .obstacle = &obstacle};
  std::vector<const Death*> hits;
  hits.reserve(obstacle.hits.size());
  for (const Death& hit : obstacle.hits) hits.push_back(&hit);
  const std::string killers =
      finding.set_killers(hits, strings, obstacle.is_deadly() ? "killer" : "attacker");
  const bool is_enemy = obstacle.id.kind == ObstacleId::Kind::enemy;
  if (is_enemy) {
    finding.text += phrase::attacks(finding.killers);
  } else if (finding.killers.size() > 1 || obstacle.id.kind == ObstacleId::Kind::room) {
    finding.text += killers;
  }
  if (obstacle.id.kind == ObstacleId::Kind::hazard)
    finding.text += timing_sentence(obstacle.name, scenario.world_def);
  if (obstacle.jump && obstacle.jump_share < kWholeShare)
    finding.text +=
        fmt::format(" One jump accounts for {} of this.", phrase::percent(obstacle.jump_share));
  if (obstacle.jump) finding.text += ' ' + jump_sentences(*obstacle.jump);
  if (obstacle.harm.sightings > 0) finding.text += ' ' + spotted_sentence(obstacle);
  if (obstacle.cells.empty()) {
    const Vec start = std::ranges::find(scenario.enemies, obstacle.name, &Enemy::name)->start;
    finding.text += fmt::format(
        " It starts at {}, and no one place stands out for its harm.",
        observed.level_info.coordinates_of(observed.level_info.layout().nearest_index(start)));
  } else if (is_enemy) {
    finding.text += fmt::format(" It does most of its harm on {}.",
                                observed.level_info.extent_of(obstacle.cells));
  }
  return finding;
}

int most_spotted_cell(ObstacleId enemy, const ObstacleCounts& counts, Example& example) {
  std::map<int, HarmCounts> cells;
  for (const auto& [key, harm] : counts.harm) {
    if (key.source == enemy && harm.sightings > 0) cells[key.cell].merge(harm);
  }
  const auto& [cell, harm] = *std::ranges::max_element(
      cells, {}, [](const auto& entry) { return entry.second.sightings; });
  example = {harm.episode, harm.tick};
  return cell;
}

}  // namespace

std::vector<Finding> worst_obstacles(const Observations& observed, const Scenario& scenario,
                                     const Tally& tally) {
  const Measures& sums = tally.moments.sums;
  const double whole_toll = toll_of_level(observed.obstacles);
  std::vector<Finding> findings;
  for (const Obstacle& obstacle : observed.obstacles) {
    if (obstacle.toll == 0 || findings.size() == kMaxObstacles) break;
    const double share = obstacle.toll / std::max(whole_toll, obstacle.toll);
    const bool has_place = !obstacle.cells.empty();
    if (obstacle.is_told_by_others ||
        share < (has_place ? kMinTollShare : kMinPlacelessTollShare) ||
        (!has_place && obstacle.id.kind != ObstacleId::Kind::enemy))
      continue;
    findings.emplace_back(finding_of(obstacle, observed, scenario, sums)).weight =
        Finding::kTollWeight + share;
  }
  return findings;
}

std::vector<Finding> watchers(const Observations& observed, const Scenario& scenario,
                              const Tally& tally, std::span<const Finding> earlier) {
  std::vector<Finding> findings;
  for (const Obstacle& obstacle : observed.obstacles) {
    const double share = share_in(obstacle.harm.sightings, tally.moments.sums[Measure::sightings]);
    if (!tally.obstacles || obstacle.id.kind != ObstacleId::Kind::enemy ||
        share < kMinSightingShare || std::ranges::count(earlier, &obstacle, &Finding::obstacle) > 0)
      continue;
    Finding finding{.kind = Finding::Kind::spotted,
                    .weight = kWatcherWeight + share / 4,
                    .title = fmt::format("The enemy {} spots the player",
                                         in_quotes(scenario.text(obstacle.name))),
                    .measure = "spotted_per_try",
                    .estimate = obstacle.spotted.share(),
                    .obstacle = &obstacle};
    const int cell = most_spotted_cell(obstacle.id, *tally.obstacles, finding.example.emplace());
    finding.cells = {cell};
    finding.text =
        fmt::format("{} That is {} of all sightings. The player is most often seen {}, at {}.",
                    spotted_sentence(obstacle), phrase::percent(share),
                    observed.level_info.name_of(cell), observed.level_info.coordinates_of(cell));
    findings.push_back(finding);
  }
  std::ranges::stable_sort(findings, std::greater<>(), &Finding::weight);
  findings.resize(std::min(findings.size(), kMaxWatchers));
  return findings;
}

}  // namespace peril
