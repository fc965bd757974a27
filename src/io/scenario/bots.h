#pragma once

#include "io/json/settings.h"
#include "io/level/places.h"
#include "sim/scenario.h"

namespace peril {

// The plan of the bot that is the player's brain. The scenario's player is otherwise complete. A
// seeker's course is left for when the goal is known.
BotPlan read_bot(const Value& document, const Places& places, Scenario& scenario,
                 Warnings& warnings);

}  // namespace peril
