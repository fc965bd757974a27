#include <fmt/core.h>

#include "core/limits.h"
#include "scenario/fields.h"
#include "scenario/readers.h"
#include "scenario/recording.h"
#include "world/movement.h"

namespace peril {
namespace {

Vec read_destination(const Value& place, const Places& places, Scenario& scenario,
                     Warnings& warnings) {
  const std::vector<Site> sites = places.sites(place);
  if (sites.size() != 1)
    place.fail(fmt::format("\"go_to\" needs one place, and this matches {}", sites.size()));
  ActorDef& def = scenario.player.def;
  if (!def.falls) def.clearance = scenario.world_def.clearance_for(def.half);
  DynamicGrid open(scenario.world_def);
  for (const int door : scenario.world_def.doors) open.open(door);
  const auto has_path_from = [&](Vec start) {
    return has_path(open, def, start, sites.front().position);
  };
  if (!std::ranges::all_of(scenario.player.starts, has_path_from))
    warnings.push_back(place.where() + ": the bot found no path to this place");
  return sites.front().position;
}

ScriptStep read_step(const Value& value, const Places& places, Scenario& scenario,
                     Warnings& warnings) {
  const Settings settings(value, fields::script_step(), places.scale());
  ScriptStep step{read_vector(settings["move"], places.scale())};
  step.jump = settings["jump"].flag();
  const Attack* attack = scenario.player.abilities.first_attack();
  if (settings["attack"].flag() && attack) step.attack = attack->button;
  if (settings.has("buttons")) {
    const Vec moved = step.direction;
    settings["buttons"].with_error_location([&] { add_buttons(settings["buttons"].text(), step); });
    if (moved != Vec{} && moved != step.direction)
      value.fail(R"(give a direction either in "move" or in "buttons")");
  }
  if (step.jump && !scenario.world_def.is_side_view)
    warnings.push_back(settings["jump"].where() + ": nobody jumps in a top view");
  if (settings["attack"].flag() && !attack)
    warnings.push_back(settings["attack"].where() + R"(: the player has no "attack")");
  if (settings.has("go_to")) {
    if (step.direction != Vec{}) value.fail(R"(give either "move" or "go_to")");
    step.go_to = read_destination(settings["go_to"], places, scenario, warnings);
    step.fewest_ticks = step.most_ticks = limits::kTicks;
  }
  if (settings.has("ticks")) read_step_duration(settings["ticks"], places.scale(), step);
  return step;
}

}  // namespace

BotPlan read_bot(const Value& document, const Places& places, Scenario& scenario,
                 Warnings& warnings) {
  const std::string bot = scenario.text(scenario.player.def.brain);
  const Value& player = document["player"];
  const Value params =
      player["params"].is_null() ? Value::object().with_location_of(player) : player["params"];
  const Settings settings(params, fields::bot_params(), places.scale());
  // Personas are read whatever the bot, so that a mistake in them is always reported.
  std::vector<Persona> personas =
      read_personas(params, document["personas"], places.scale(), scenario);
  if (settings.has("steps") && player["bot"].is_null()) {
    warnings.push_back(fmt::format(R"({}: the {} bot follows no steps; set "bot" to "script")",
                                   settings["steps"].where(), bot));
  }
  if (settings.has("buttons") && player["bot"].is_null()) {
    warnings.push_back(fmt::format(R"({}: the {} bot plays no recording; set "bot" to "recording")",
                                   settings["buttons"].where(), bot));
  }
  if (bot == "recording") {
    if (!settings.has("buttons"))
      params.fail(R"(the recording bot needs a "file" among its "params")");
    return read_recorded_plan(settings["buttons"], places.scale());
  }
  if (bot == "seeker") return SeekerPlan{std::move(personas)};
  if (bot == "script") {
    if (!settings.has("steps")) params.fail(R"(the script bot needs "steps" among its "params")");
    ScriptPlan plan{{}, settings["loop"].flag()};
    for (const Value& item : settings["steps"].items())
      plan.steps.push_back(read_step(item, places, scenario, warnings));
    return plan;
  }

  RandomPlan plan{settings.quantity("hold"), settings.quantity("jump"), settings.quantity("attack"),
                  settings.quantity("dash"), settings.quantity("run")};
  const Abilities& abilities = scenario.player.abilities;
  if (!scenario.world_def.is_side_view) plan.jump = 0;
  if (abilities.attacks.empty()) plan.attack = 0;
  if (abilities.dash.speed == 0) plan.dash = 0;
  if (abilities.run.speed == 0) plan.run = 0;
  return bot == "idle" ? BotPlan(IdlePlan{}) : plan;
}

}  // namespace peril
