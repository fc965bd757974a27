#pragma once

#include "io/scenario/breeder.h"

namespace peril {

// Sets the scenario's player and, in a side view, its gravity.
void read_player(const Value& document, const Places& places, Breeder& breeder, Scenario& scenario,
                 Warnings& warnings);

}  // namespace peril
