#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "core/geometry.h"
#include "core/string_table.h"

namespace peril {

// What a game shows a player of one kind of foe, besides its body.
struct Appearance {
  struct Cone {
    Fixed range = 0;
    Heading edge;  // This is turned from the facing by half of the cone's width.

    // Whether an offset from the cone's tip lies between its edges, at any range.
    bool spans(Heading facing, Vec offset) const {
      const double ahead = 1.0 * offset.x * facing.x + 1.0 * offset.y * facing.y;
      const double aside = std::abs(1.0 * offset.y * facing.x - 1.0 * offset.x * facing.y);
      return aside * edge.x <= ahead * edge.y;
    }
  };
  // A pose that ends in an attack.
  struct WindUp {
    StringId state = kNoString;
    Tick ticks = 0;
    Fixed reach = 0;       // It is 0 for an attack at range.
    Fixed shot_speed = 0;  // It is 0 unless that is a shot.
  };

  std::optional<Cone> cone;
  std::vector<WindUp> wind_ups;
  Fixed reach = 0;             // It strikes this far with no wind-up.
  bool fires_at_once = false;  // It shoots with no wind-up.
};

}  // namespace peril
