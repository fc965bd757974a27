#pragma once

#include <optional>
#include <string>

#include "sim/scenario.h"
#include "world/events.h"
#include "world/world.h"

namespace peril {

// What the player has done since it last had ground under its feet, which explains a fall.
struct Flight {
  Tick began = 0;  // The last tick on the ground.
  bool has_risen = false;
  bool hit_ceiling = false;
  std::optional<std::string> knocked_back_by;
};

// Whether the hit is the death of an actor that has dropped out of the level.
bool is_fall(const World& world, const Hit& hit);

// Names whoever or whatever dealt the hit, for the middle of a sentence.
std::string attacker_of(const Scenario& scenario, const Hit& hit);

// Says in whole sentences what has just hurt or killed the player. Call it as the hit lands.
std::string caption_of(const Scenario& scenario, const World& world, const Hit& hit,
                       const Flight& flight);

}  // namespace peril
