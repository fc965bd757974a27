#pragma once

#include <optional>

#include "world/combat.h"

namespace peril {

// What the player asks for in one tick.
struct Input {
  Heading move;
  Angle facing = 0;  // Of `move`, where there is one.
  bool jump = false;
  bool attack = false;
  std::optional<Vec> go_to;  // In place of `move`: toward there, and no farther.

  static Input toward(Vec direction) { return {heading_of(direction), angle_of(direction)}; }
  bool moves() const { return move.x != 0 || move.y != 0; }
};

struct Attack {
  Fixed reach = 0;
  Tick cooldown = 1;
  std::optional<Build> shot;  // If it is thrown.
};

// What the player's body can do.
struct Abilities {
  Fixed speed = 0;
  Fixed jump_speed = 0;
  std::optional<Attack> attack;
};

// The most that the player can move along one axis in a tick.
Fixed top_speed(const Abilities& abilities, const Stage& stage);

// For a side view, or an input with `go_to`.
void steer_player(World& world, const Abilities& abilities, const Input& input);

inline void move_player(World& world, const Abilities& abilities, const Input& input) {
  Actor& player = world.player();
  if (input.go_to || player.build->falls) [[unlikely]]
    return steer_player(world, abilities, input);
  if (!input.moves()) return;
  player.facing = input.facing;
  player.heading = input.move;
  player.body.slide(world.grid(), input.move.times(abilities.speed));
}

// At the nearest foe in reach. False if there is none.
bool attack_nearest_foe(World& world, Combat& combat, const Attack& attack);

}  // namespace peril
