#pragma once

#include "world/world.h"

namespace peril {

// The part of the level that is shown. It is centred on the player, as far as the map's edges
// allow. The scenario must have a screen.
Box screen_of(const World& world);

inline bool is_near_screen(const World& world, const Actor& enemy, const Box& screen) {
  const Fixed margin = world.def_of(enemy).wake_margin.value_or(0);
  return screen.grown({margin, margin}).overlaps(enemy.body.box());
}

}  // namespace peril
