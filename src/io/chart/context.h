#pragma once

#include <functional>

#include "io/json/value.h"
#include "io/level/places.h"
#include "world/stage.h"

namespace peril {

// What a chart needs from the scenario that uses it.
struct ChartContext {
  const Places& places;
  Stage& stage;
  Warnings& warnings;
  // Gives the breed of an actor that the chart spawns. `settings` has the keys of a kind, and
  // `offered` holds parameters that the spawned chart takes only if it declares them.
  std::function<int(const Value& settings, const Value& offered)> spawned_breed;
};

}  // namespace peril
