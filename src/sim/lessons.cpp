#include "sim/lessons.h"

#include "core/limits.h"
#include "level/flood.h"

namespace peril {
namespace {

// So that a small level keeps ground to guard.
constexpr int kLeastWalkInRadii = 4;

Fixed usual_keep_off(const Scenario& scenario, const Grid& grid) {
  Cells starts;
  for (const Vec start : scenario.player.starts)
    starts.push_back(grid.frame().nearest_index(start));
  Flood flood(grid);
  const std::int64_t longest_walk =
      std::int64_t{flood.from(starts, Flood::kAnyDistance).back().steps} *
      grid.frame().cell_size().x;
  const std::int64_t run =
      std::int64_t{scenario.player.abilities.speed} * kSpawnSeconds * scenario.stage.tick_rate;
  return static_cast<Fixed>(std::min(
      {run, longest_walk / kLeastWalkInRadii, std::int64_t{limits::kLengthPixels} * kPixel}));
}

}  // namespace

std::shared_ptr<const Lore> lore_of(const Scenario& scenario, const Heat& heat) {
  const Grid grid = scenario.stage.open_grid();
  Sanctuary sanctuary{scenario.player.starts,
                      {},
                      scenario.keep_off ? *scenario.keep_off : usual_keep_off(scenario, grid)};
  for (const Thing& thing : scenario.stage.things) {
    if (thing.type == Thing::Type::checkpoint) sanctuary.checkpoints.push_back(thing.position);
  }
  return std::make_shared<const Lore>(heat, grid, std::move(sanctuary));
}

Lessons no_lessons(const Scenario& scenario) {
  return {lore_of(scenario, Heat()), std::vector<Orders>(scenario.enemies.size())};
}

const Orders* orders_of(const Scenario& scenario, const Enemy& enemy) {
  const bool follows = scenario.lessons && scenario.breeds[enemy.breed].build.cunning > 0;
  return follows ? &scenario.lessons->orders[enemy.number] : nullptr;
}

std::vector<Vec> round_of(const Scenario& scenario, const Enemy& enemy) {
  if (const Orders* orders = orders_of(scenario, enemy); orders && orders->post) {
    std::vector<Vec> round = orders->post->route;
    round.insert(round.begin(), orders->post->place);
    return round;
  }
  return own_round(scenario, enemy);
}

std::vector<Vec> own_round(const Scenario& scenario, const Enemy& enemy) {
  std::vector<Vec> round{enemy.start};
  for (const Argument& waypoint : scenario.breeds[enemy.breed].program->chart().route)
    round.push_back(waypoint.list.empty() ? enemy.start : Vec{waypoint.list[0], waypoint.list[1]});
  return round;
}

}  // namespace peril
