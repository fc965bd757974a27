#pragma once

#include <string>

#include "core/random.h"

// Scenarios that can be won by construction, as JSON. They have no enemy, and one life.
namespace peril::test {

// Rooms and corridors with hazards beside the way, timed ones on it, and keys before their doors.
std::string generated_dungeon(Random& random);

// A run of steps, pits, spikes, ledges, ladders and drops, each sized from the player's own jump.
std::string generated_climb(Random& random);

}  // namespace peril::test
