#pragma once

#include "world/hit_shapes.h"
#include "world/world.h"

// How attacks, hazards and falls take health. Attacks gather in WorldState::strikes while the
// actors act, and all land at the end of the tick.
namespace peril {

// Whether the actor's attacks can hurt anyone but the player.
inline bool can_hurt_enemies(const World& world, const Actor& attacker) {
  return world.def().has_rivals || attacker.root == kPlayer;
}

// Whether the two overlapped at any but the last of that many moments of this tick. Without this, a
// jump that clips the corner of a foe would be the safer the fewer ticks there are.
bool touched_between_ticks(const Actor& attacker, const Actor& victim, int tests);

inline bool touches(const World& world, const Actor& attacker, const Actor& victim) {
  // Most pairs are too far apart along x to have met at any moment of the tick.
  if (std::abs(attacker.position().x - victim.position().x) >
      attacker.body.half().x + victim.body.half().x + std::abs(attacker.last_move.x) +
          std::abs(victim.last_move.x))
    return false;
  const Box box = victim.body.box();
  const bool touches_now = attacker.is_projectile
                               ? moving_box_hits(attacker.body.box(), attacker.last_move, box)
                               : attacker.body.box().overlaps(box);
  return touches_now || (world.def().touch_tests > 1 &&
                         touched_between_ticks(attacker, victim, world.def().touch_tests));
}

void add_touch_strike(World& world, const Actor& attacker);

// Lets a harmful actor that has had its turn hurt whatever it touches.
inline void attack_by_touch(World& world, const Actor& attacker) {
  if (!attacker.harmful || !attacker.present) return;
  // The player has already moved, so an actor that is clear of the player now will stay so.
  if (touches(world, attacker, world.player()) || can_hurt_enemies(world, attacker))
    add_touch_strike(world, attacker);
}

// Lands the tick's attacks in order, and then hazards and falls. Returns whether anyone died.
bool resolve_damage(World& world, bool has_terrain_dangers);

}  // namespace peril
