#pragma once

#include "io/level/places.h"
#include "sim/scenario.h"

namespace peril {

Player read_player(const Value& value, const Places& places, Stage& stage, Warnings& warnings);

}  // namespace peril
