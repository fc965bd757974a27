#pragma once

#include "io/scenario/breeder.h"

namespace peril {

// Adds the enemies of a merged scenario document, and their breeds.
void read_enemies(const Value& document, const Places& places, Breeder& breeder, Scenario& scenario,
                  Warnings& warnings);

}  // namespace peril
