#pragma once

#include <limits>

#include "world/world.h"

namespace peril {

// What the player asks for in one tick.
struct Input {
  Heading move;
  Angle facing = 0;  // Of `move`, where there is one.

  static Input toward(Vec direction) { return {heading_of(direction), angle_of(direction)}; }
  bool moves() const { return move.x != 0 || move.y != 0; }
};

// What the player's body can do.
struct Abilities {
  Fixed speed = 0;

  // The most that it can move along one axis in a tick.
  Fixed top_speed() const { return speed; }
};

inline void move_player(World& world, const Abilities& abilities, const Input& input) {
  if (!input.moves()) return;
  Actor& player = world.player();
  player.facing = input.facing;
  player.heading = input.move;
  player.body.slide(world.grid(), input.move.times(abilities.speed));
}

}  // namespace peril
