#pragma once

#include <cstdint>
#include <optional>

#include "brain/coast.h"
#include "core/random.h"
#include "heat/lure.h"
#include "world/world.h"

namespace peril {

class Program;

constexpr int kNoState = -1;

// What a chart keeps for one actor.
struct Mind {
  const Program* program = nullptr;
  std::int32_t* memory = nullptr;
  Random random;
  int state = kNoState;
  Tick entered = 0;
  Coast coast{0};  // The last one planned.
};

// All that a sense or an action can reach, while one actor has its turn.
struct Turn {
  World& world;
  const Lure& lure;
  Actor* self = nullptr;
  Mind* mind = nullptr;

  // A `goto` under way.
  int next_state = kNoState;
  int drawn_state = kNoState;
  std::int32_t weight_so_far = 0;

  Tick ticks_in_state() const { return world.tick() - mind->entered; }
};

}  // namespace peril
