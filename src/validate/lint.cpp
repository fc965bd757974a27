#include <fmt/core.h>

#include <set>

#include "chart/lint.h"
#include "chart/target.h"
#include "core/limits.h"
#include "core/text.h"
#include "validate/explain.h"
#include "validate/validate.h"
#include "world/movement.h"

namespace peril {
namespace {

// The goal check needs the seeker's navigation data, which is slow to build on a large level just
// for this check.
constexpr int kMaxCellsForGoalCheck = 512 * 512;

std::string text_of(Vec point) {
  return fmt::format("({}, {})", thousandths(point.x), thousandths(point.y));
}

// Walks an enemy toward a point as its chart would, with no other actors. Returns false if it
// stalls.
bool simulate_walk(World& world, Actor& actor, Vec target, const RouteUsage& usage) {
  const Fixed move = world.grid().layout().cell_size().x / 4;
  const Fixed arrive = usage.arrive.value_or(2 * move);
  for (int step = 0; step < limits::kTicks; ++step) {
    const Vec offset = offset_to(actor, target);
    if (offset == Vec{} || squared_length(offset) < squared(arrive)) return true;
    const Vec from = actor.position();
    if (usage.goes_straight) {
      move_straight(world, actor, target, move);
    } else {
      move_along_path(world, actor, target, move);
    }
    if (actor.falls) fall(world.grid(), world.def_of(actor).character, actor);
    if (actor.position() == from ||
        (!world.def_of(actor).ignores_walls && has_fallen_out(world.grid(), actor.body)))
      break;
  }
  return false;
}

void check_route(const Scenario& scenario, const Enemy& enemy, const RouteUsage& usage,
                 World& world, Warnings& warnings) {
  const std::vector<Argument>& route = scenario.archetypes[enemy.archetype].program->chart().route;
  world.reset();
  for (const int door : scenario.world_def.doors) world.set_prop(door, PropState::done);
  Actor& actor = world.add(enemy.archetype, enemy.name, enemy.start);
  for (std::size_t index = 0; index < route.size() + (usage.loops ? 1 : 0); ++index) {
    const Argument& waypoint = route[index % route.size()];
    const Vec target =
        waypoint.list.empty() ? enemy.start : Vec{waypoint.list[0], waypoint.list[1]};
    if (simulate_walk(world, actor, target, usage)) continue;
    warnings.push_back(fmt::format(
        "{}: the enemy {} cannot reach its waypoint {} at {}: {}, it gets only as far as {}",
        scenario.name, in_quotes(scenario.text(enemy.name)), index % route.size() + 1,
        text_of(target),
        usage.goes_straight ? "going in a straight line" : "with no path for its body",
        text_of(actor.position())));
    return;
  }
}

void check_routes(const Scenario& scenario, Warnings& warnings) {
  std::optional<World> world;  // It copies the grids, so it is made only if an enemy has a route.
  WorldState state;
  WorldEvents ignored;
  for (const Enemy& enemy : scenario.enemies) {
    const Chart& chart = scenario.archetypes[enemy.archetype].program->chart();
    const std::optional<RouteUsage> usage = route_usage(chart);
    if (usage && chart.route.empty() && !usage->is_optional) {
      warnings.push_back(fmt::format(
          R"({}: the enemy {} heads for a waypoint, and has none; give its chart a "route", or the move a "target")",
          scenario.name, in_quotes(scenario.text(enemy.name))));
    }
    if (!usage || chart.route.empty()) continue;
    if (!world) world.emplace(scenario.world_def, actor_defs_of(scenario)).attach(state, ignored);
    check_route(scenario, enemy, *usage, *world, warnings);
  }
}

void check_signals(const Scenario& scenario, Warnings& warnings) {
  std::set<std::string> sent;
  std::set<std::pair<std::string, std::string>> awaited;
  for (const Archetype& archetype : scenario.archetypes) {
    for_each_call(archetype.program->chart(), [&](const Call& call) {
      if (call.node->has(NodeDef::kSends)) sent.insert(scenario.text(call.arguments.front().value));
      if (call.node->has(NodeDef::kListens))
        awaited.emplace(archetype.program->chart().name,
                        scenario.text(call.arguments.front().value));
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
  for (const Archetype& archetype : scenario.archetypes) {
    if (archetype.is_spawned) spawned.push_back(scenario.text(archetype.def.brain));
  }
  for (const Archetype& archetype : scenario.archetypes) {
    for_each_call(archetype.program->chart(), [&](const Call& call) {
      if (call.node->name != "has_spawned" || call.arguments.back().is_absent) return;
      const std::string& brain = scenario.text(call.arguments.back().value);
      if (std::ranges::count(spawned, brain) > 0) return;
      warnings.push_back(
          fmt::format("{}: the brain {} counts its spawned {}, which nobody spawns{}",
                      scenario.name, in_quotes(archetype.program->chart().name), in_quotes(brain),
                      spawned.empty() ? "" : suggestion(brain, spawned)));
    });
  }
}

// In a top view, the loader has checked each `go_to` already.
void check_script(const Scenario& scenario, Warnings& warnings) {
  const auto* script = std::get_if<ScriptPlan>(&scenario.player.bot);
  if (!script || !script->nav_data) return;
  Navigator navigator({script->nav_data, &script->nav_data->graph()});
  navigator.set_doors(0, [](int /*door*/) { return true; });
  for (const ScriptStep& step : script->steps) {
    if (step.go_to && !navigator.has_route(scenario.player.starts.front(), *step.go_to))
      warnings.push_back(fmt::format(R"({}: the bot found no path to the "go_to" at {})",
                                     scenario.name, place_text(*step.go_to)));
  }
}

// Only a body with a controller of its own has buttons.
void check_buttons(const Scenario& scenario, Warnings& warnings) {
  for (const Archetype& archetype : scenario.archetypes) {
    for_each_call(archetype.program->chart(), [&](const Call& call) {
      if (call.node->name != "press" || !archetype.def.character.is_basic) return;
      warnings.push_back(
          fmt::format(R"({}: the brain {} presses a button, but its body has no "movement")",
                      scenario.name, in_quotes(archetype.program->chart().name)));
    });
  }
}

}  // namespace

Warnings lint(const Scenario& scenario) {
  Warnings warnings;
  check_routes(scenario, warnings);
  const bool is_cheap = !scenario.player.personas().empty() ||
                        scenario.world_def.grid.layout().size() <= kMaxCellsForGoalCheck;
  if (!scenario.goal.empty() && is_cheap)
    std::ranges::move(goal_obstacles(scenario), std::back_inserter(warnings));
  check_script(scenario, warnings);
  check_signals(scenario, warnings);
  check_buttons(scenario, warnings);
  check_spawned_brains(scenario, warnings);
  return warnings;
}

}  // namespace peril
