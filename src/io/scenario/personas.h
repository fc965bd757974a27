#pragma once

#include <vector>

#include "bot/persona.h"
#include "io/json/settings.h"

namespace peril {

// The personas that the player's `params` choose. Each setting comes from its default, the built-in
// persona, the scenario's `personas` and then `params`, the last one winning.
std::vector<Persona> read_personas(const Value& params, const Value& personas, const Scale& scale,
                                   bool is_side_view);

// By name, as a scenario would write them.
const Value& builtin_personas();

}  // namespace peril
