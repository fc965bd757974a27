#include "io/scenario/goal.h"

#include <fmt/core.h>

#include <set>

#include "core/text.h"
#include "io/json/settings.h"
#include "io/scenario/fields.h"

namespace peril {
namespace {

// An enemy goes by its own name, its entry's id and its kind. The player's allies are never meant.
std::vector<Slot> enemies_named(const Value& names, const Scenario& scenario) {
  std::set<Slot> slots;
  for (const Value& name : names.one_or_many()) {
    std::set<std::string> known;
    bool found = false;
    for (Slot slot = 1; slot <= std::ssize(scenario.enemies); ++slot) {
      const Enemy& enemy = scenario.enemies[slot - 1];
      const Build& build = scenario.breeds[enemy.breed].build;
      if (build.team == scenario.stage.player || build.is_projectile) continue;
      const std::string& own = scenario.text(enemy.name);
      for (const std::string& alias :
           {own, own.substr(0, own.find('#')), scenario.text(build.kind)}) {
        known.insert(alias);
        if (!fits_pattern(alias, name.text())) continue;
        slots.insert(slot);
        found = true;
      }
    }
    if (!found) name.fail(unknown("enemy", name.text(), {known.begin(), known.end()}));
  }
  if (slots.empty()) names.fail("it names no enemy");
  return {slots.begin(), slots.end()};
}

GoalStep read_defeat(const Settings& settings, const Scenario& scenario, Warnings& warnings) {
  GoalStep step{GoalStep::Kind::defeat, {}, enemies_named(settings["defeat"], scenario)};
  const auto matches = static_cast<int>(step.enemies.size());
  step.count = settings.has("count") ? settings.quantity("count") : matches;
  if (step.count > matches)
    settings["count"].fail(fmt::format("it asks for {}, and only {} match", step.count, matches));
  if (!scenario.player.abilities.attack && !scenario.stage.has_rivals) {
    warnings.push_back(settings["defeat"].where() +
                       R"(: the player has no "attack" and no ally to do this with)");
  }
  return step;
}

}  // namespace

std::vector<GoalStep> read_goal(const Value& goal, const Places& places, const Scenario& scenario,
                                Warnings& warnings) {
  std::vector<GoalStep> steps;
  for (const Value& value : goal.one_or_many()) {
    const Settings settings(value, fields::goal_step(), places.scale());
    if (std::ranges::count_if(std::array{"reach", "defeat", "survive"},
                              [&](const char* key) { return settings.has(key); }) != 1) {
      value.fail(R"(a step of a goal has one of "reach", "defeat" and "survive")");
    }
    if (settings.has("count") && !settings.has("defeat"))
      settings["count"].fail(R"("count" goes with "defeat")");
    if (settings.has("reach")) {
      steps.push_back({GoalStep::Kind::reach, places.zone(settings["reach"])});
    } else if (settings.has("defeat")) {
      steps.push_back(read_defeat(settings, scenario, warnings));
    } else {
      steps.push_back({.kind = GoalStep::Kind::survive, .time = settings.quantity("survive")});
      if (steps.back().time > scenario.duration)
        warnings.push_back(settings["survive"].where() +
                           ": this is longer than the scenario's duration");
    }
  }
  return steps;
}

}  // namespace peril
