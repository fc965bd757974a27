#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "collision/flood.h"
#include "core/text.h"
#include "learn/edits.h"
#include "learn/suggest/proposals.h"
#include "learn/suggest/terrain_edits.h"
#include "validate/explain.h"

namespace peril {
namespace {

constexpr std::size_t kSpotsAided = 2;
constexpr int kShortestLineOfFire = 2;  // cells
constexpr int kLongestCover = 3;        // cells
constexpr int kNearestCheckpoint = 4;   // steps before the danger
constexpr int kFarthestCheckpoint = 12;
constexpr double kSizeOfCover = 1.5;
constexpr double kSizeOfACoverTile = 0.5;
constexpr double kSizeOfACheckpoint = 2;
constexpr double kSizeOfARemovedAid = 2;
constexpr double kPromiseOfAnAid = 0.4;  // beside the toll of the place that it is for
constexpr double kPromiseOfRemovingAnAid = 0.1;

// The cell in which an obstacle does most harm, and the start of its enemy if it is one.
struct DeadlySpot {
  Cell cell;
  std::optional<Cell> killer;
  double toll = 0;
};

std::vector<DeadlySpot> deadly_spots(const LevelSurvey& survey) {
  const GridLayout& layout = survey.layout();
  const std::vector<Enemy>& enemies = survey.scenario().enemies;
  std::vector<DeadlySpot> spots;
  for (const Obstacle& obstacle : survey.obstacles) {
    if (obstacle.is_told_by_others || obstacle.hits.empty() || spots.size() == kSpotsAided)
      continue;
    const Death& worst = *std::ranges::max_element(obstacle.hits, {}, &Death::weight);
    const auto killer = std::ranges::find(enemies, worst.killer, &Enemy::name);
    spots.push_back(
        {layout.cell_at(worst.cell),
         killer == enemies.end() ? std::nullopt : std::optional(layout.nearest_cell(killer->start)),
         survey.toll_of(obstacle)});
  }
  return spots;
}

// Cover stands across the line from the killer to its victims. In a side view it stands on a floor.
std::vector<Change> cover_for(const LevelSurvey& survey, const DeadlySpot& spot) {
  if (!spot.killer) return {};
  const Cell line = *spot.killer - spot.cell;
  if (std::max(std::abs(line.x), std::abs(line.y)) < kShortestLineOfFire) return {};
  Cell middle = spot.cell + Cell{line.x / 2, line.y / 2};
  while (survey.is_empty(middle) && !survey.is_free_ground(middle)) ++middle.y;
  const std::optional<Cell> wall = nearest_of(survey, middle, kSolid);
  const Cell across = std::abs(line.x) >= std::abs(line.y) ? Cell{0, 1} : Cell{1, 0};
  std::vector<Change> steps;
  Repaints repaints;
  for (int length = 1; wall && length <= kLongestCover; ++length) {
    const int offset = length % 2 == 0 ? -length / 2 : length / 2;
    const Cell cell = middle + (survey.is_side_view() ? Cell{0, 1 - length}
                                                      : Cell{across.x * offset, across.y * offset});
    if (!survey.is_empty(cell)) break;
    repaints.emplace_back(*wall, cell);
    steps.push_back(
        with_repaints({Change::Kind::add_cover,
                       fmt::format("add {} of wall at {}, as cover", counted(length, "tile"),
                                   place_text(survey.centre_of(middle))),
                       kSizeOfCover + kSizeOfACoverTile * length},
                      survey, repaints));
  }
  return steps;
}

// The checkpoint goes on the busiest ground before the danger on which nobody was hurt.
std::vector<Change> checkpoint_for(const LevelSurvey& survey, const DeadlySpot& spot) {
  const GridLayout& layout = survey.layout();
  const int danger = layout.index(spot.cell);
  std::optional<Cell> best;
  Flood flood(survey.grid());
  for (const auto [index, steps] : flood.from({&danger, 1}, kFarthestCheckpoint)) {
    const Cell cell = layout.cell_at(index);
    if (steps >= kNearestCheckpoint && survey.influence->comes_before(index, danger) &&
        !survey.influence->is_protected(index) && survey.is_free_ground(cell) &&
        survey.played.tally.heat.player_damage[index] == 0 &&
        survey.traffic_at(cell) > (best ? survey.traffic_at(*best) : 0))
      best = cell;
  }
  if (!best || survey.scenario().player.lives == 1) return {};
  const LoadedScenario& loaded = *survey.loaded;
  const Vec place = survey.centre_of(*best);
  const std::vector<Prop>& props = loaded.scenario.world_def.props;
  Ways ways;
  std::vector<std::string> copied;
  const auto other = std::ranges::find(props, Prop::Type::checkpoint, &Prop::type);
  if (const Object* object = other == props.end()
                                 ? nullptr
                                 : object_placing(loaded, loaded.scenario.text(other->name))) {
    copied = {loaded.scenario.text(other->name)};
    const Vec by = place - survey.centre_of(layout.nearest_cell(other->position));
    ways.push_back(copying(*object, by));
  }
  ways.push_back(adding_entry(loaded, "things", fmt::format("checkpoint_{}_{}", best->x, best->y),
                              Value::object({{"type", "checkpoint"}, {"at", pixels_json(place)}})));
  return {{Change::Kind::add_checkpoint,
           "add a checkpoint at " + place_text(place),
           kSizeOfACheckpoint,
           copied,
           {layout.box(*best)},
           {ways},
           [](const Scenario& before, const Scenario& after) {
             return after.world_def.props.size() == before.world_def.props.size() + 1;
           }}};
}

Proposals aids_to_remove(const LevelSurvey& survey) {
  Proposals proposals;
  for (const Prop& prop : survey.scenario().world_def.props) {
    const bool heals = prop.type == Prop::Type::pickup && prop.health + prop.extra_hits > 0;
    if (!heals && prop.type != Prop::Type::checkpoint) continue;
    const std::string& name = survey.scenario().text(prop.name);
    const Change change{Change::Kind::remove_aid,
                        "remove " + name_at(name, prop.position),
                        kSizeOfARemovedAid,
                        {name},
                        prop.boxes,
                        {ways_to_remove(*survey.loaded, "things", name)}};
    proposals.push_back({{change}, kPromiseOfRemovingAnAid});
  }
  return most_promising(std::move(proposals), 2 * kSpotsAided);
}

}  // namespace

Proposals aid_proposals(const LevelSurvey& survey) {
  if (!survey.is_easing) return aids_to_remove(survey);
  Proposals proposals;
  for (const DeadlySpot& spot : deadly_spots(survey)) {
    proposals.push_back({cover_for(survey, spot), kPromiseOfAnAid * spot.toll});
    proposals.push_back({checkpoint_for(survey, spot), kPromiseOfAnAid * spot.toll});
  }
  return proposals;
}

}  // namespace peril
