#include "io/scenario/player.h"

#include "io/scenario/bots.h"
#include "io/scenario/fields.h"
#include "io/scenario/placing.h"

namespace peril {
namespace {

void read_attack(const Value& value, const Scale& scale, Breeder& breeder, Scenario& scenario) {
  const Settings settings(value, fields::player_attack(), scale);
  Attack attack{settings.quantity("reach"), settings.quantity("cooldown")};
  if (settings.has("speed")) {
    attack.speed = settings.quantity("speed");
    const Value shot = Value::object({{"brain", Value("shot").placed_like(value)}});
    const Value range = Value(2 * to_pixels(attack.reach)).placed_like(settings["reach"]);
    const int breed = breeder.spawned_breed(
        shot, Value::object({{"speed", settings["speed"]}, {"range", range}}));
    attack.shot = scenario.breeds[breed].build;
  }
  scenario.player.abilities.attack = attack;
  scenario.player.build.damage = settings.quantity("damage");
}

void read_gravity(const Settings& settings, Scenario& scenario) {
  if (!scenario.stage.is_side_view) return;
  const Gravity gravity{settings.vertical_quantity("gravity"),
                        settings.vertical_quantity("fall_speed")};
  const Fixed height = settings.vertical_quantity("jump");
  scenario.stage.gravity = scenario.player.abilities.gravity = gravity;
  scenario.player.abilities.falls = true;
  scenario.player.abilities.jump_speed = jump_speed(height, gravity);
}

}  // namespace

void read_player(const Value& document, const Places& places, Breeder& breeder, Scenario& scenario,
                 Warnings& warnings) {
  const Scale& scale = places.scale();
  const Value& value = document["player"];
  const Settings settings(value, fields::player(), scale);
  Stage& stage = scenario.stage;
  Player& player = scenario.player;
  const char* usual_bot = document["goal"].one_or_many().empty() ? "random" : "seeker";
  player.build.kind = stage.player;
  player.build.team = stage.player;
  player.build.brain = stage.words.add(settings.has("bot") ? settings.choice("bot") : usual_bot);
  player.build.half = half_size_in(settings, scale);
  player.build.health = settings.quantity("health");
  player.build.grace = settings.quantity("grace");
  player.build.hurt_by_hazards = true;
  player.build.falls = stage.is_side_view;
  player.abilities.speed = settings.quantity("speed");
  player.lives = settings.quantity("lives");
  read_gravity(settings, scenario);
  if (settings.has("attack")) read_attack(settings["attack"], scale, breeder, scenario);
  for (const Site& site : places.sites(settings["at"])) {
    player.starts.push_back(
        starting_position(site, player.build, stage, settings["at"], "the player", warnings));
  }
  if (player.starts.empty()) settings["at"].fail("the player has no start");
  player.bot = read_bot(document, places, scenario, warnings);
}

}  // namespace peril
