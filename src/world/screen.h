#pragma once

#include "world/world.h"

namespace peril {

// The part of the level that is shown. It is centred on the player, as far as the map's edges
// allow. The scenario must have a screen.
Box screen_of(const World& world);

// Wakes each sleeper that is near that screen. Returns how far the screen can move along each axis
// with no other sleeper waking.
Fixed wake_enemies(World& world, const Box& screen);

}  // namespace peril
