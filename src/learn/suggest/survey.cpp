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

template <class Visit>
void for_each_cell_under(const GridLayout& layout, const Box& box, const Visit& visit) {
  const Cell first = layout.nearest_cell(box.low);
  const Cell last = layout.nearest_cell(box.high - Vec{1, 1});
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) visit(layout.index({x, y}));
  }
}

}  // namespace

LevelSurvey::LevelSurvey(const LoadedScenario& level, const Locks& locked, Evaluator::Survey run,
                         bool makes_easier)
    : loaded(&level),
      locks(&locked),
      is_easing(makes_easier),
      played(std::move(run)),
      influence(influence_map_of(level.scenario, played.tally.heat)),
      obstacles(obstacles_of(level.scenario, played.tally)),
      terrain_tolls_(layout().size()),
      is_occupied_(layout().size()) {
  // A jump or a room only counts again what its enemies, hazards and pits did.
  for (const Obstacle& obstacle : obstacles) {
    using enum ObstacleId::Kind;
    if (obstacle.id.kind == jump || obstacle.id.kind == room) continue;
    all_toll_ += obstacle.toll;
    if (obstacle.id.kind == enemy) continue;
    for (const Death& hit : obstacle.hits) terrain_tolls_[hit.cell] += hit.weight;
  }
  all_toll_ = std::max(1.0, all_toll_);
  if (!scenario().goal.empty())
    share_held_up_ = mean_score(played.results, score_of(Measure::timed_out)).value;
  const auto occupy = [&](const Box& box) {
    for_each_cell_under(layout(), box, [&](int cell) { is_occupied_[cell] = true; });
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
  for_each_cell_under(layout(), area, [&](int cell) { toll += terrain_tolls_[cell]; });
  return toll / all_toll_ + hold_up_at(area);
}

// What nobody dares to try hurts nobody. It is blamed for the episodes that run out of time, as far
// as players wait beside it.
double LevelSurvey::hold_up_at(const Box& area) const {
  if (share_held_up_ == 0) return 0;
  const Counts& ticks = played.tally.heat.player_ticks;
  const Vec cell = layout().cell_size();
  std::int64_t near = 0;
  for_each_cell_under(layout(), area.grown({kWaitingCells * cell.x, kWaitingCells * cell.y}),
                      [&](int index) { near += ticks[index]; });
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
