#include "learn/suggest/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/text.h"
#include "learn/fairness.h"
#include "sim/policy.h"
#include "validate/explain.h"

namespace peril {
namespace {

// Players who can get no further wait this near to what stops them.
constexpr int kWaitingCells = 6;

}  // namespace

LevelSurvey::LevelSurvey(const LoadedScenario& level, const Locks& locked, Evaluator::Survey run,
                         bool makes_easier)
    : loaded(&level),
      locks(&locked),
      is_easing(makes_easier),
      played(std::move(run)),
      influence(influence_map_of(level.scenario, played.tally.heat)),
      obstacles(obstacles_of(level.scenario, played.tally)),
      all_toll_(std::max(1.0, toll_of_level(obstacles))),
      terrain_tolls_(layout().size()),
      is_occupied_(layout().size()) {
  for (const Obstacle& obstacle : obstacles) {
    if (!obstacle.is_source_of_harm() || obstacle.id.kind == ObstacleId::Kind::enemy) continue;
    for (const Death& hit : obstacle.hits) terrain_tolls_[hit.cell] += hit.weight;
  }
  if (!scenario().goal.empty())
    share_held_up_ = mean_score(played.results, score_of(Measure::timed_out)).value;
  const auto occupy = [&](const Box& box) {
    layout().for_each_index(layout().nearest_cells(box),
                            [&](int cell) { is_occupied_[cell] = true; });
  };
  for (const Prop& prop : scenario().world_def.props) std::ranges::for_each(prop.boxes, occupy);
  for (const GoalStep& step : scenario().goal) std::ranges::for_each(step.zone.boxes, occupy);
  for (const Enemy& enemy : scenario().enemies)
    occupy(Box::around(enemy.start, scenario().archetypes[enemy.archetype].def.half));
  for (const Vec start : scenario().player.starts)
    occupy(Box::around(start, scenario().player.def.half));
}

double LevelSurvey::toll_of(const Enemy& enemy) const {
  const auto found =
      std::ranges::find(obstacles, ObstacleId{ObstacleId::Kind::enemy, enemy.name}, &Obstacle::id);
  return (found == obstacles.end() ? 0 : toll_of(*found)) + hold_up_at({enemy.start, enemy.start});
}

double LevelSurvey::toll_in(const Box& area) const {
  double toll = 0;
  layout().for_each_index(layout().nearest_cells(area),
                          [&](int cell) { toll += terrain_tolls_[cell]; });
  return toll / all_toll_ + hold_up_at(area);
}

// What nobody dares to try hurts nobody. It is blamed for the episodes that run out of time, as far
// as players wait beside it.
double LevelSurvey::hold_up_at(const Box& area) const {
  if (share_held_up_ == 0) return 0;
  const Counts& ticks = played.tally.heat.player_ticks;
  const Vec cell = layout().cell_size();
  std::int64_t near = 0;
  const Box beside = area.grown({kWaitingCells * cell.x, kWaitingCells * cell.y});
  layout().for_each_index(layout().nearest_cells(beside), [&](int index) { near += ticks[index]; });
  return share_held_up_ * static_cast<double>(near) /
         static_cast<double>(played.tally.moments.sums[Measure::ticks]);
}

double LevelSurvey::traffic_at(Cell cell) const {
  if (!layout().contains(cell)) return 0;
  return static_cast<double>(influence->at(InfluenceLayer::traffic, layout().index(cell))) / kWhole;
}

bool LevelSurvey::is_empty(Cell cell) const {
  return layout().contains(cell) && !grid().is(cell, kAnyTerrain) &&
         !is_occupied_[layout().index(cell)];
}

bool LevelSurvey::is_free_ground(Cell cell) const {
  const Cell below = cell + Cell{0, 1};
  return is_empty(cell) &&
         (!is_side_view() || (layout().contains(below) && grid().is(below, kSolid | kOneWay) &&
                              !grid().is(below, kHazard)));
}

std::string name_at(const std::string& name, Vec place) {
  return fmt::format("{} at {}", in_quotes(entry_of(name)), place_text(place));
}

}  // namespace peril
