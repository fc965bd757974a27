#include "io/scenario/player.h"

#include "io/scenario/fields.h"
#include "io/scenario/placing.h"

namespace peril {
namespace {

ScriptPlan read_script(const Value& params, const Scale& scale) {
  const Settings settings(params, fields::script_bot(), scale);
  ScriptPlan plan{{}, settings["loop"].flag()};
  for (const Value& item : settings["steps"].items()) {
    const Settings step(item, fields::script_step(), scale);
    plan.steps.push_back({Input::toward(read_vector(step["move"], scale)), step.quantity("ticks")});
  }
  return plan;
}

BotPlan read_bot(const Settings& player, const Scale& scale) {
  // `--set player.bot=idle` must work on any scenario, so settings meant for another bot pass.
  Value params = player["params"];
  const std::string& bot = player.choice("bot");
  const auto drop = [&](const Fields& fields) {
    for (const Field& field : fields) params.erase(field.name);
  };
  if (bot != "random") drop(fields::random_bot());
  if (bot != "script") drop(fields::script_bot());
  if (bot == "script") return read_script(params, scale);
  const Settings settings(params, fields::random_bot(), scale);
  if (bot == "idle") return IdlePlan{};
  return RandomPlan{settings.quantity("hold")};
}

}  // namespace

Player read_player(const Value& value, const Places& places, Stage& stage, Warnings& warnings) {
  const Scale& scale = places.scale();
  const Settings settings(value, fields::player(), scale);
  Player player;
  player.name = stage.words.add("player");
  player.build.kind = player.name;
  player.build.brain = stage.words.add(settings.choice("bot"));
  player.build.half = half_size_in(settings, scale);
  player.build.health = settings.quantity("health");
  player.build.grace = settings.quantity("grace");
  player.abilities.speed = settings.quantity("speed");
  player.lives = settings.quantity("lives");
  player.bot = read_bot(settings, scale);
  for (const Site& site : places.sites(settings["at"])) {
    player.starts.push_back(
        starting_position(site, player.build.half, stage, settings["at"], "the player", warnings));
  }
  if (player.starts.empty()) settings["at"].fail("the player has no start");
  return player;
}

}  // namespace peril
