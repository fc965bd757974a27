#pragma once

#include <vector>

#include "io/level/places.h"
#include "sim/scenario.h"

namespace peril {

// Sets the stage's things, and builds its doors into its grid. It comes before any actor is placed.
void read_things(const Value& things, const Places& places, Stage& stage, Warnings& warnings);

// For a scenario that has its player: finds where each checkpoint puts it.
void fit_things_to_player(const Value& things, Scenario& scenario);

// The things of those types that a name or a list of them stands for: an entry's id or a thing's
// own name, where `*` is a wildcard.
std::vector<int> things_named(const Value& names, const Stage& stage,
                              std::initializer_list<Thing::Type> types);

}  // namespace peril
