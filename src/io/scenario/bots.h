#pragma once

#include "io/json/settings.h"
#include "io/level/places.h"
#include "sim/scenario.h"

namespace peril {

// The plan of the bot that the `player` settings name. The scenario's player is otherwise complete.
BotPlan read_bot(const Settings& player, const Places& places, Scenario& scenario,
                 Warnings& warnings);

}  // namespace peril
