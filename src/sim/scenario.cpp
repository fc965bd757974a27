#include "sim/scenario.h"

#include "bot/course.h"
#include "core/limits.h"

namespace peril {

std::shared_ptr<const Course> course_of(const Scenario& scenario) {
  const Player& player = scenario.player;
  if (const auto* seeker = std::get_if<SeekerPlan>(&player.bot); seeker && seeker->course)
    return seeker->course;
  return std::make_shared<Course>(scenario.stage, player.build, player.abilities, scenario.goal);
}

Capacity capacity_for(const Scenario& scenario) {
  Capacity capacity{scenario.enemies.size() + 1, 1};
  for (const Enemy& enemy : scenario.enemies)
    capacity.deeds += scenario.breeds[enemy.breed].program->most_deeds();
  std::size_t deeds_of_spawned = 0;
  for (const Breed& breed : scenario.breeds) {
    capacity.memory = std::max(capacity.memory, breed.program->chart().memory.size());
    if (breed.is_spawned)
      deeds_of_spawned = std::max(deeds_of_spawned, breed.program->most_deeds());
  }
  if (deeds_of_spawned > 0) {
    // Each actor in the world may keep the slot of an owner that has left.
    capacity.actors += std::size_t{2} * limits::kActors;
    capacity.deeds += deeds_of_spawned * limits::kActors;
  }
  return capacity;
}

Tally empty_tally(const Scenario& scenario) {
  std::size_t states = 0;
  for (const Breed& breed : scenario.breeds) states += breed.program->chart().states.size();
  Tally tally{Heat(scenario.stage.open_grid(), scenario.stage.tick_rate)};
  tally.strata = Strata(tally.heat.frame.size(), scenario.player.personas().size());
  tally.harm = {Counts(scenario.stage.words.size()), Counts(scenario.stage.words.size())};
  tally.moments.steps.resize(scenario.goal.size());
  tally.personas.assign(scenario.player.personas().size(), tally.moments);
  tally.census = {Counts(states), Counts(states)};
  tally.census.troubles.resize(scenario.enemies.size() + 1);
  return tally;
}

bool has_terrain_dangers(const Stage& stage) {
  return stage.is_side_view || stage.grid.has(kHazard) ||
         std::ranges::any_of(stage.things, [](const Thing& thing) { return thing.damage > 0; });
}

bool may_enemies_sleep(const Scenario& scenario) {
  const Stage& stage = scenario.stage;
  const auto is_left_alone = [&](const Breed& breed) {
    return !breed.is_spawned && !breed.program->minds_friends() &&
           !(breed.build.hurt_by_hazards && has_terrain_dangers(stage));
  };
  return !stage.has_rivals && !stage.is_side_view && !scenario.player.abilities.attack &&
         !std::holds_alternative<SeekerPlan>(scenario.player.bot) &&
         std::ranges::all_of(scenario.breeds, is_left_alone);
}

}  // namespace peril
