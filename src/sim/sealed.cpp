#include "sim/sealed.h"

#include "nav/passage.h"
#include "sim/obstacle.h"

namespace peril {

std::vector<bool> cells_open_to(const Scenario& scenario, const Ways& ways, const Spread& spread) {
  Grid grid = scenario.stage.grid;
  for (const int door : scenario.stage.doors) {
    if (!spread.is_open(door)) continue;
    for (const Cell cell : scenario.stage.things[door].cells) grid.open_door(cell);
  }
  const Frame& frame = grid.frame();
  std::vector<Cell> waiting;
  for (int node = 0; node < ways.size(); ++node) {
    if (spread.has_node(node)) waiting.push_back(frame.nearest_cell(ways.node(node).position));
  }
  std::vector<bool> is_in(frame.size());
  while (!waiting.empty()) {
    const Cell cell = waiting.back();
    waiting.pop_back();
    if (!frame.contains(cell) || grid.is(cell, kSolid) || is_in[frame.index(cell)]) continue;
    is_in[frame.index(cell)] = true;
    for (const Cell move : kMoves) waiting.push_back(cell + move);
  }
  return is_in;
}

std::string why_sealed_off(const Scenario& scenario, const Course& course, const Spread& spread,
                           const std::vector<int>& seeds, const Enemy& enemy) {
  const Build& build = scenario.breeds[enemy.breed].build;

  // The cause is that of a goal to reach its place.
  Scenario visit{.stage = scenario.stage, .player = scenario.player};
  visit.goal = {{.subject = enemy.name}};
  visit.goal.front().zone.boxes = {Box::around(enemy.start, build.half)};
  const Course way_there(visit.stage, visit.player.build, visit.player.abilities, visit.goal);
  return obstacle_to(visit, way_there,
                     Spread(visit, way_there, seeds, spread.had(), {course.can_take_harm()}), seeds,
                     way_there.area_of_step(0));
}

}  // namespace peril
