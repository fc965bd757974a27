#include "sim/scenario.h"

#include "bot/bot_nav_data.h"
#include "sim/appearance.h"

namespace peril {

namespace {

std::shared_ptr<const BotNavData> new_nav_data(const Scenario& scenario) {
  const Player& player = scenario.player;
  return std::make_shared<BotNavData>(scenario.world_def, player.def, player.abilities,
                                      scenario.goal);
}

}  // namespace

std::shared_ptr<const BotNavData> nav_data_of(const Scenario& scenario) {
  std::shared_ptr<const BotNavData> known;
  if (const auto* seeker = std::get_if<SeekerPlan>(&scenario.player.bot)) known = seeker->nav_data;
  if (const auto* script = std::get_if<ScriptPlan>(&scenario.player.bot)) known = script->nav_data;
  return known ? known : new_nav_data(scenario);
}

void prepare_bot(Scenario& scenario) {
  auto* script = std::get_if<ScriptPlan>(&scenario.player.bot);
  if (script && scenario.world_def.is_side_view &&
      std::ranges::any_of(script->steps,
                          [](const ScriptStep& step) { return step.go_to.has_value(); }))
    script->nav_data = new_nav_data(scenario);
  auto* seeker = std::get_if<SeekerPlan>(&scenario.player.bot);
  if (!seeker) return;
  seeker->nav_data = new_nav_data(scenario);
  seeker->duration = scenario.duration;
  seeker->lives = scenario.player.lives;
  seeker->appearances.clear();
  for (const Archetype& archetype : scenario.archetypes)
    seeker->appearances.push_back(appearance_of(archetype.program->chart()));
}

std::vector<ActorDef> actor_defs_of(const Scenario& scenario) {
  std::vector<ActorDef> defs;
  defs.reserve(scenario.archetypes.size() + 1);
  for (const Archetype& archetype : scenario.archetypes) defs.push_back(archetype.def);
  defs.push_back(scenario.player.def);
  return defs;
}

Fixed player_top_speed(const Scenario& scenario) {
  const WorldDef& world_def = scenario.world_def;
  const Knockback& knockback = scenario.player.def.knockback;
  Fixed top = std::max({scenario.player.abilities.top_speed(), knockback.speed, knockback.lift,
                        world_def.player_rules.stomp.value_or(Stomp()).bounce});
  for (const Prop& prop : world_def.props) top = std::max(top, length(prop.launch));
  return top;
}

Tally empty_tally(const Scenario& scenario) {
  std::size_t states = 0;
  for (const Archetype& archetype : scenario.archetypes)
    states += archetype.program->chart().states.size();
  Tally tally{Heat(scenario.world_def.open_grid(), scenario.world_def.tick_rate)};
  tally.grouped = GroupedCounts(tally.heat.layout.size(), scenario.player.personas().size());
  tally.damage = {Counts(scenario.world_def.strings.size()),
                  Counts(scenario.world_def.strings.size())};
  if (scenario.obstacle_map) tally.obstacles.emplace();
  tally.moments.steps.resize(scenario.goal.size());
  tally.personas.assign(scenario.player.personas().size(), tally.moments);
  tally.state_stats = {Counts(states), Counts(states)};
  tally.state_stats.faults.resize(scenario.enemies.size() + 1);
  return tally;
}

bool has_terrain_dangers(const WorldDef& world_def) {
  return world_def.is_side_view || !world_def.platforms.empty() || world_def.grid.has(kHazard) ||
         std::ranges::any_of(world_def.props, [](const Prop& prop) { return prop.damage > 0; });
}

}  // namespace peril
