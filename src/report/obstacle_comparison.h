#pragma once

#include <string>

#include "files/json/value.h"
#include "store/stored.h"

namespace peril {

// How the risk at each obstacle changed between two runs.
struct ObstacleComparison {
  std::string section;  // markup
  std::string text;     // This is for a terminal, and has only the clear changes.
  Value json = Value::list();
};

ObstacleComparison compare_obstacles(const StoredRun& before, const StoredRun& after);

}  // namespace peril
