#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "level/level.h"
#include "sim/scenario.h"

namespace peril {

// Something to show on a map.
struct Mark {
  // In the order of drawing.
  enum class Kind : std::uint8_t {
    object,
    hazard,
    door,
    lever,
    checkpoint,
    pickup,
    enemy,
    goal,
    start
  };

  Kind kind = Kind::object;
  std::string id;
  std::string label;
  Vec position;
  std::vector<Box> boxes;
  std::vector<Vec> line;  // An enemy's round, or an object's outline.
};

std::string_view name_of(Mark::Kind kind);

// Its starts, enemies, things and goal.
std::vector<Mark> marks_of(const Scenario& scenario);
// Its objects.
std::vector<Mark> marks_of(const Level& level);

}  // namespace peril
