#include "analysis/obstacles.h"

#include <algorithm>
#include <map>

#include "analysis/obstacle_areas.h"
#include "analysis/obstacle_places.h"
#include "nav/leap_targets.h"

namespace peril {
namespace {

using ObstacleKind = ObstacleId::Kind;

// A pit or a hazard is wide if it is this many times as long as the longest jump.
constexpr double kWideJumps = 1.25;
// A part of an obstacle tells of the whole if it has this share of the whole's toll.
constexpr double kMostOfToll = 0.7;
// A pit or a hazard is described by a jump that is behind this share of its toll.
constexpr double kMainJumpShare = 0.25;
// Each window takes thousands of trials, so only this many jumps get one.
constexpr std::size_t kMaxJumpsStudied = 40;

using Tolls = std::map<ObstacleId, double>;

std::pair<ObstacleId, double> largest_in(const Tolls& tolls) {
  if (tolls.empty()) return {};
  return *std::ranges::max_element(tolls, {}, &Tolls::value_type::second);
}

class ObstacleReader {
 public:
  ObstacleReader(const Scenario& scenario, const ObstacleCounts& counts)
      : scenario_(&scenario), counts_(&counts) {
    for (const HazardArea& hazard : hazard_areas(scenario)) areas_[hazard.area.id] = hazard.area;
    if (scenario.world_def.is_side_view) nav_data_ = nav_data_of(scenario);
  }

  std::vector<Obstacle> read() {
    for (const auto& [id, tries] : counts_->tries) {
      if (id.kind == ObstacleKind::stretch) continue;
      all_[id] = {id, name_of(id), rate_of(tries, &TryCounts::killed),
                  rate_of(tries, &TryCounts::hurt), rate_of(tries, &TryCounts::spotted)};
    }
    for (const auto& [key, harm] : counts_->harm) add_harm(key, harm);
    std::vector<Obstacle> ranked;
    ranked.reserve(all_.size());
    for (auto& [id, obstacle] : all_) ranked.push_back(std::move(obstacle));
    std::ranges::stable_sort(ranked, std::greater<>(), [](const Obstacle& obstacle) {
      return std::pair(obstacle.toll, obstacle.harm.sightings);
    });
    for (Obstacle& obstacle : ranked) obstacle.is_told_by_others = is_told_by_others(obstacle);
    if (nav_data_) add_jumps(ranked);
    return ranked;
  }

 private:
  StringId name_of(ObstacleId id) const {
    if (id.kind == ObstacleKind::enemy) return id.number;
    return areas_.contains(id) ? areas_.at(id).entry : kNoString;
  }

  // A hit that an extra hit absorbs takes no health, and counts as one point of it.
  void add_harm(const HarmKey& key, const HarmCounts& harm) {
    const double toll =
        static_cast<double>(harm.deaths) +
        static_cast<double>(std::max(harm.damage, harm.hits)) / scenario_->player.def.health;
    for (const ObstacleId id : {key.source, key.jump, key.room}) {
      if (!id.exists()) continue;
      Obstacle& obstacle = all_[id];
      obstacle.harm.merge(harm);
      if (toll == 0) continue;
      obstacle.toll += toll;
      obstacle.hits.push_back({.cell = key.cell,
                               .killer = name_of(key.source),
                               .state = key.state,
                               .cause = key.cause,
                               .episode = harm.episode,
                               .tick = harm.tick,
                               .weight = toll});
      sources_[id][key.source] += toll;
      if (key.jump.exists()) jumps_[id][key.jump] += toll;
    }
  }

  bool is_wide(ObstacleId id) const {
    if (!nav_data_ || !areas_.contains(id)) return false;
    const Box& bounds = areas_.at(id).bounds;
    return bounds.high.x - bounds.low.x >
           kWideJumps *
               LegReach(nav_data_->graph(), {.press = Leg::Press::jump}, {}).across(0, true);
  }

  bool is_told_by_others(const Obstacle& obstacle) {
    const ObstacleId id = obstacle.id;
    double told = 0;
    if (id.kind == ObstacleKind::room) {
      told = largest_in(sources_[id]).second;
    } else if (id.kind == ObstacleKind::jump) {
      for (const auto& [source, toll] : sources_[id]) told += is_wide(source) ? 0 : toll;
    } else if (is_wide(id)) {
      for (const auto& [jump, toll] : jumps_[id]) told += toll;
    }
    return told > kMostOfToll * obstacle.toll;
  }

  void add_jumps(std::vector<Obstacle>& ranked) {
    std::vector<ObstacleId> ids;
    for (const Obstacle& obstacle : ranked) {
      if (obstacle.id.kind == ObstacleKind::jump && obstacle.toll > 0 &&
          ids.size() < kMaxJumpsStudied)
        ids.push_back(obstacle.id);
    }
    const std::map<ObstacleId, Jump> jumps =
        jumps_of(*scenario_, nav_data_->graph(), *counts_, ids);
    for (Obstacle& obstacle : ranked) {
      const auto [main, toll] = largest_in(jumps_[obstacle.id]);
      const bool is_terrain =
          obstacle.id.kind == ObstacleKind::jump || areas_.contains(obstacle.id);
      if (!is_terrain || toll < kMainJumpShare * obstacle.toll || !jumps.contains(main)) continue;
      obstacle.jump = jumps.at(main);
      obstacle.jump_share = toll / obstacle.toll;
    }
  }

  const Scenario* scenario_;
  const ObstacleCounts* counts_;
  std::map<ObstacleId, ObstacleMap::Area> areas_;
  std::shared_ptr<const BotNavData> nav_data_;
  std::map<ObstacleId, Obstacle> all_;
  // These two split each obstacle's toll.
  std::map<ObstacleId, Tolls> sources_;
  std::map<ObstacleId, Tolls> jumps_;
};

}  // namespace

double toll_of_level(std::span<const Obstacle> obstacles) {
  double toll = 0;
  for (const Obstacle& obstacle : obstacles) {
    if (obstacle.is_source_of_harm()) toll += obstacle.toll;
  }
  return toll;
}

Rate rate_of(const TryCounts& counts, TryCounts::Row TryCounts::* row) {
  Rate rate;
  for (int group = 0; group < kGroups; ++group) {
    rate.count[group] = static_cast<double>((counts.*row)[group]);
    rate.per[group] = static_cast<double>(counts.tries[group]);
  }
  return rate;
}

std::vector<Obstacle> obstacles_of(const Scenario& scenario, const Tally& tally) {
  if (!tally.obstacles) return {};
  std::vector<Obstacle> obstacles = ObstacleReader(scenario, *tally.obstacles).read();
  place_obstacles(obstacles, tally, scenario.world_def.open_grid());
  return obstacles;
}

}  // namespace peril
