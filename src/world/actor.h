#pragma once

#include <cstdint>

#include "core/geometry.h"
#include "core/words.h"
#include "motion/body.h"

namespace peril {

// What an actor is made of. It never changes during play.
struct Build {
  Word kind = kNoWord;
  Word brain = kNoWord;
  Vec half;
  int health = 1;
  int damage = 1;
  Tick grace = 0;  // How long after a hit it cannot be hurt.
  bool hurts_on_touch = false;
};

struct ActorId {
  Word name = kNoWord;
};

// An actor's place in the world's table, for as long as the actor exists.
using Slot = std::int32_t;
constexpr Slot kPlayer = 0;

struct Actor {
  Body body;
  // Until `coast_end` it moves by `coast_step` in each tick, and decides nothing.
  Vec coast_step;
  Tick coast_end = 0;
  Tick calm_end = 0;       // Until then it coasts, and is too far off to touch the player.
  Tick counted_until = 0;  // The last tick of its life that is in the heat.
  Heading heading;         // Its facing as a vector; face() keeps the two in step.
  Angle facing = 0;
  bool harmful = false;  // Touching it hurts.
  int health = 0;
  Tick safe_until = 0;
  Word state = kNoWord;
  const Build* build = nullptr;
  Vec start;
  Slot slot = 0;
  ActorId id;
  std::uint64_t key = 0;  // A hash of its id, for its random stream and the digest.

  Vec position() const { return body.position(); }
  bool alive() const { return health > 0; }

  void face(Angle angle) {
    facing = wrapped(angle);
    heading = heading_of(facing);
  }
};

}  // namespace peril
