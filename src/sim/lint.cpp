#include "sim/lint.h"

#include <fmt/core.h>

#include <set>

#include "brain/lint.h"
#include "brain/target.h"
#include "core/limits.h"
#include "core/text.h"
#include "sim/reach.h"
#include "world/moves.h"

namespace peril {
namespace {

// The goal's check needs the seeker's course, which another bot should not wait long for.
constexpr int kMostCellsForGoalCheck = 512 * 512;

std::string text_of(Vec point) {
  return fmt::format("({}, {})", thousandths(point.x), thousandths(point.y));
}

// Walks an enemy toward a point as its chart would, with nobody else about. False if it stalls.
bool rehearse_walk(World& world, Actor& actor, Vec target, const RouteHabits& habits) {
  const Fixed stride = world.grid().frame().cell_size().x / 4;
  const Fixed arrive = habits.arrive.value_or(2 * stride);
  for (int step = 0; step < limits::kTicks; ++step) {
    const Vec offset = offset_to(actor, target);
    if (offset == Vec{} || squared_length(offset) < squared(arrive)) return true;
    const Vec from = actor.position();
    if (habits.goes_straight) {
      move_straight(world, actor, target, stride);
    } else {
      move_along_path(world, actor, target, stride);
    }
    if (actor.build->falls) fall(world.grid(), world.stage().gravity, actor.body, actor.flight);
    if (actor.position() == from ||
        (!actor.build->ignores_walls && has_fallen_out(world.grid(), actor.body)))
      break;
  }
  return false;
}

void check_route(const Scenario& scenario, const Enemy& enemy, World& world, Warnings& warnings) {
  const Breed& breed = scenario.breeds[enemy.breed];
  const std::vector<Argument>& route = breed.program->chart().route;
  const std::optional<RouteHabits> habits = route_habits(breed.program->chart());
  if (habits && route.empty() && !habits->can_do_without) {
    warnings.push_back(fmt::format(
        R"({}: the enemy {} heads for a waypoint, and has none; give its chart a "route", or the move a "target")",
        scenario.name, in_quotes(scenario.text(enemy.name))));
  }
  if (route.empty() || !habits) return;
  world.clear();
  for (const int door : scenario.stage.doors) world.set_thing(door, ThingState::done);
  Actor& actor = world.add(breed.build, enemy.name, enemy.start);
  for (std::size_t leg = 0; leg < route.size() + (habits->loops ? 1 : 0); ++leg) {
    const Argument& waypoint = route[leg % route.size()];
    const Vec target =
        waypoint.list.empty() ? enemy.start : Vec{waypoint.list[0], waypoint.list[1]};
    if (rehearse_walk(world, actor, target, *habits)) continue;
    warnings.push_back(fmt::format(
        "{}: the enemy {} cannot reach its waypoint {} at {}: {}, it gets only as far as {}",
        scenario.name, in_quotes(scenario.text(enemy.name)), leg % route.size() + 1,
        text_of(target),
        habits->goes_straight ? "going in a straight line" : "with no path for its body",
        text_of(actor.position())));
    return;
  }
}

void check_signals(const Scenario& scenario, Warnings& warnings) {
  std::set<std::string> sent;
  std::set<std::pair<std::string, std::string>> awaited;
  for (const Breed& breed : scenario.breeds) {
    for_each_call(breed.program->chart(), [&](const Call& call) {
      if (call.piece->has(Piece::kSends)) sent.insert(scenario.text(call.arguments.front().value));
      if (call.piece->has(Piece::kListens))
        awaited.emplace(breed.program->chart().name, scenario.text(call.arguments.front().value));
    });
  }
  for (const auto& [brain, signal] : awaited) {
    if (sent.contains(signal)) continue;
    warnings.push_back(
        fmt::format("{}: the brain {} listens for the signal {}, which nobody sends{}",
                    scenario.name, in_quotes(brain), in_quotes(signal),
                    sent.empty() ? "" : suggestion(signal, {sent.begin(), sent.end()})));
  }
}

void check_spawned_brains(const Scenario& scenario, Warnings& warnings) {
  std::vector<std::string> spawned;
  for (const Breed& breed : scenario.breeds) {
    if (breed.is_spawned) spawned.push_back(scenario.text(breed.build.brain));
  }
  for (const Breed& breed : scenario.breeds) {
    for_each_call(breed.program->chart(), [&](const Call& call) {
      if (call.piece->name != "has_spawned" || call.arguments.back().is_absent) return;
      const std::string& brain = scenario.text(call.arguments.back().value);
      if (std::ranges::count(spawned, brain) > 0) return;
      warnings.push_back(
          fmt::format("{}: the brain {} counts its spawned {}, which nobody spawns{}",
                      scenario.name, in_quotes(breed.program->chart().name), in_quotes(brain),
                      spawned.empty() ? "" : suggestion(brain, spawned)));
    });
  }
}

}  // namespace

Warnings lint(const Scenario& scenario) {
  Warnings warnings;
  World world(scenario.stage, {1});
  for (const Enemy& enemy : scenario.enemies) check_route(scenario, enemy, world, warnings);
  const bool is_cheap = !scenario.player.personas().empty() ||
                        scenario.stage.grid.frame().size() <= kMostCellsForGoalCheck;
  if (!scenario.goal.empty() && is_cheap)
    std::ranges::move(goal_obstacles(scenario), std::back_inserter(warnings));
  check_signals(scenario, warnings);
  check_spawned_brains(scenario, warnings);
  return warnings;
}

}  // namespace peril
