#pragma once

#include "io/level/places.h"
#include "sim/scenario.h"

namespace peril {

// Adds the enemies of a merged scenario document, and their breeds.
void read_enemies(const Value& document, const Places& places, Scenario& scenario,
                  Warnings& warnings);

}  // namespace peril
