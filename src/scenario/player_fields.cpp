#include "core/limits.h"
#include "scenario/fields.h"

namespace peril::fields {
namespace {

// Engines in which y points down write an upward speed with a minus sign, so that is allowed.
Field upward_speed(std::string name, std::string_view help) {
  return {std::move(name), Type::speed, kOptional, help, -limits::kLengthPixels};
}

Field acceleration(std::string name, std::string_view help) {
  return {std::move(name), Type::acceleration, kOptional, help, 0.001};
}

Field drag(std::string name, std::string_view fallback, std::string_view help) {
  return {std::move(name), Type::rate, fallback, help, 0, 0.999};
}

// The keys of a movement that mean the same for the player and for an enemy.
const Fields& moves() {
  static const Fields fields{
      acceleration("acceleration",
                   "How fast it gains speed while a direction is held. By default, at once."),
      {"deceleration", Type::acceleration, kOptional,
       "How fast it loses speed while none is held. By default, its acceleration."},
      drag("drag", "0",
           "The share of its speed that it loses, before it accelerates. A factor of 0.89 a tick "
           "is 0.11."),
      acceleration("air_acceleration",
                   "Its acceleration in the air. By default, that on the ground."),
      {"air_deceleration", Type::acceleration, kOptional,
       "Its deceleration in the air. By default `air_acceleration` if that is given, or else that "
       "on the ground."},
      drag("air_drag", kOptional, "Its drag along x in the air. By default, that on the ground."),
      {"stop_speed", Type::speed, "0", "A speed under this becomes 0."},
      {"run", Type::any, kOptional, "A faster pace, while run is held."},
      {"sneak", Type::any, kOptional, "A slower pace, while sneak is held."},
      {"dash", Type::any, kOptional, "A dash or a roll."},
      {"jump", Type::length, R"("2.5 tiles")",
       "In a side view, how high its feet rise in a full jump."},
      upward_speed("jump_speed", "In place of `jump`: its upward speed at take-off."),
      {"jump_cut", Type::fraction, "1",
       "Releasing jump while it rises keeps this share of the upward speed."},
      {"jump_hold", Type::time, "0",
       "While jump is held, the take-off speed is kept up for this long."},
      {"jump_hold_fade", Type::acceleration, "0", "How fast that kept-up speed fades."},
      {"jump_repeat", Type::flag, "true",
       "A held button jumps again on landing. If false, each jump needs a fresh press."},
      {"coyote_time", Type::time, "0",
       "It can still jump for this long, counted from its last tick on a floor."},
      {"jump_buffer", Type::time, "0",
       "A press of jump stays good for this long, until it can jump."},
      {"air_jumps", Type::count, "0", "How often it can jump again before it lands.", 0, 100},
      {"air_jump", Type::length, kOptional,
       "How high such a jump rises. By default, as high as the first."},
      upward_speed("air_jump_speed", "In place of `air_jump`: its upward speed."),
      {"wall_slide", Type::speed, kOptional,
       "Its top falling speed while it pushes against a wall.", 0.001},
      {"wall_jump", Type::any, kOptional, "A jump off a wall that it is pushing against."},
      acceleration("fall_gravity", "Its gravity while it is not rising. By default, `gravity`."),
      drag("fall_drag", kOptional,
           "The share of its vertical speed that it loses, before gravity acts."),
      {"gravity_on_ground", Type::flag, "true",
       "If false, gravity acts only in a tick that it begins in the air."},
      {"keep_fall_speed", Type::flag, "false",
       "Landing does not clear its vertical speed, so it drops fast off the next edge until "
       "`fall_drag` has worn that away."},
      choice("move_order", R"("x_first")", {"x_first", "y_first"},
             "Along which axis it moves first. With `y_first`, the tick that takes it past an edge "
             "still ends on the ground."),
      choice("drop_through", R"("never")", {"never", "down", "down_and_jump"},
             "The buttons with which it drops through a one-way floor."),
      {"max_slope", Type::angle, "50",
       "It walks up slopes that are no steeper, and slides down the others.", 0, 85},
      {"slopes_slow", Type::flag, "false",
       "Going uphill, its move is projected onto the slope. If false, it keeps its speed along x."},
      {"step_height", Type::length, kOptional,
       "It walks up a step of this height. By default 1 px, or an eighth of a tile if that is "
       "less."},
      {"floor_snap", Type::length, kOptional,
       "A walker is pulled down to a floor that is this near. By default, as far as its steepest "
       "slope falls in a tick."},
  };
  return fields;
}

}  // namespace

const Fields& player() {
  static const Fields fields = followed_by(
      {
          {"at", Type::places, kRequired,
           "The player's start; of several, one is drawn for each life."},
          choice("bot", kOptional, {"idle", "random", "script", "recording", "seeker"},
                 "Who plays. By default the seeker where there is a goal, and otherwise `random`."),
          {"params", Type::any, kOptional, "The bot's settings."},
          {"size", Type::size, kOptional, "Two thirds of a tile each way, by default."},
          {"health", Type::count, "1", "The damage that takes a life.", 1},
          {"max_extra_hits", Type::count, "1",
           "How many extra hits from pickups and blocks it can hold."},
          {"lives", Type::count, "3", "Losing the last one is a loss.", 1},
          {"grace", Type::time, R"("1 s")", "How long the player cannot be hurt after a hit."},
          {"knockback", Type::any, kOptional,
           "What a hit does to the player. Without this, it is not moved."},
          {"respawn", Type::any, kOptional,
           "What follows a death: a `mode`, or an object with more settings."},
          {"attack", Type::any, kOptional, "The player's attack, if it has just one."},
          {"attacks", Type::any, kOptional,
           "Several attacks, by name. A kill's cause is the name."},
          {"stomp", Type::any, kOptional, "In a side view, landing on an enemy hurts it."},
          {"noise", Type::any, kOptional,
           "How far enemies can hear the player. Without this, it is silent."},
          {"speed", Type::speed, R"("4 tiles/s")", "Its top speed. A diagonal is no faster."},
          {"gravity", Type::acceleration, R"("40 tiles/s2")",
           "In a side view, the pull on the player, and on every body that has none of its own.",
           0.001},
          {"fall_speed", Type::speed, R"("20 tiles/s")", "In a side view, the top speed of a fall.",
           0.001},
      },
      moves());
  return fields;
}

const Fields& enemy_movement() {
  static const Fields fields = followed_by(
      {
          {"speed", Type::speed, kOptional,
           "Its top speed. By default, whatever its chart asks for."},
          acceleration("gravity", "By default it falls as the player does."),
          {"fall_speed", Type::speed, kOptional, "By default, the player's.", 0.001},
      },
      moves());
  return fields;
}

const Fields& player_attack() {
  static const Fields fields{
      {"damage", Type::count, "1", "How much health it takes."},
      {"reach", Type::length, R"("0.75 tiles")", "From box to box, not through walls.", 0, 50'000},
      {"cooldown", Type::time, R"("0.5 s")", "From one press to the next.", 1},
      {"speed", Type::speed, kOptional,
       "With this it is thrown: a shot flies for twice the reach, and can miss.", 0.001},
      {"arc", Type::angle, kOptional,
       "With this, a blow hits every foe and block in an arc this wide. Without it, only the "
       "nearest foe.",
       0},
      choice("aim", kOptional, {"nearest", "facing"},
             "It turns to the nearest foe in reach and waits for one, or goes the way the player "
             "faces. By default `facing` with an arc, and otherwise `nearest`."),
      {"wind_up", Type::time, "0", "It lands this long after the press."},
      {"recovery", Type::time, "0", "No attack can start for this long after it lands."},
      {"pace", Type::fraction, "1",
       "The share of its speed that the player keeps during wind-up and recovery."},
      {"noise", Type::length, "0", "How far enemies can hear it."},
      choice("button", R"("A")", {"A", "X", "Y", "Z"}, "Its letter in a recording."),
      choice("when", R"("always")", {"always", "ground", "air"},
             "In a side view, where the player must be."),
  };
  return fields;
}

const Fields& gait() {
  static const Fields fields{
      {"speed", Type::speed, kOptional, "Its top speed at this pace. By default, the usual one.",
       0.001},
      acceleration("acceleration", "By default, the usual one."),
      acceleration(
          "air_acceleration",
          "By default this pace's `acceleration` if that is given, or else the usual one."),
  };
  return fields;
}

const Fields& wall_jump() {
  static const Fields fields{
      {"height", Type::length, kOptional,
       "How high it rises. By default, as high as a jump from the floor."},
      upward_speed("speed", "In place of `height`: its upward speed."),
      {"push", Type::speed, kOptional, "Its speed away from the wall. By default, its top speed."},
      {"lock", Type::time, R"("0.15 s")", "How long it then cannot steer."},
  };
  return fields;
}

const Fields& dash() {
  static const Fields fields{
      {"speed", Type::speed, kRequired, "How fast the dash goes, with no gravity and no steering.",
       0.001},
      {"time", Type::time, kRequired, "How long the dash lasts.", 1},
      {"cooldown", Type::time, "0", "From its end until the next can start."},
      {"unhurt", Type::time, "0",
       "For this long from its start, attacks and hazards pass through."},
      {"end_speed", Type::speed, kOptional,
       "It ends no faster than this. By default, its speed carries over."},
      {"uses", Type::count, "1", "In a side view, how many it has before it must land.", 1},
      choice("direction", R"("facing")", {"facing", "held"},
             "In a side view, whether it goes level, or in any of the eight directions held."),
  };
  return fields;
}

const Fields& stomp() {
  static const Fields fields{
      {"bounce", Type::length, kOptional,
       "How high the player bounces. By default, as high as a jump."},
      upward_speed("bounce_speed", "In place of `bounce`: the upward speed."),
      {"damage", Type::count, "1", "How much health it takes."},
      {"depth", Type::fraction, "0.5",
       "The feet must come from above this share of the enemy's height, measured from its top."},
      {"grace", Type::time, R"("0.15 s")",
       "How long that enemy's touch then cannot hurt the player."},
  };
  return fields;
}

const Fields& knockback() {
  static const Fields fields{
      {"speed", Type::speed, "0", "It is thrown away from the attacker at this speed."},
      upward_speed("lift", "In a side view, it is also thrown upward at this speed."),
      {"stun", Type::time, R"("0.2 s")", "How long it then cannot act."},
  };
  return fields;
}

const Fields& noise() {
  static const Fields fields{
      {"walk", Type::length, "0", "While it walks."},
      {"run", Type::length, kOptional, "While it runs. By default, as far as a walk."},
      {"sneak", Type::length, "0", "While it sneaks."},
      {"land", Type::length, "0", "When it lands."},
      {"dash", Type::length, kOptional, "While it dashes. By default, as far as a run."},
  };
  return fields;
}

const Fields& respawn() {
  static const Fields fields{
      choice("mode", R"("checkpoint")", {"checkpoint", "reset", "in_place"},
             "The player goes back to the last checkpoint, and the level carries on or resets; or "
             "the player goes on where it died."),
      choice("after_fall", kOptional, {"last_ground", "right", "left"},
             "With `in_place`: after a fall, it goes on from where it last stood, or from the top "
             "floor of the next column that way. By default `last_ground`."),
      {"grace", Type::time, kOptional,
       "How long it then cannot be hurt. By default, the `grace` of the hit runs on."},
      {"fall_grace", Type::time, kOptional, "In place of that, after a fall."},
      {"stun", Type::time, "0", "How long it then cannot act."},
  };
  return fields;
}

}  // namespace peril::fields
