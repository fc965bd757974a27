#pragma once

#include <vector>

#include "analysis/change.h"
#include "sim/omission.h"

namespace peril {

// How the game goes without one part of it.
struct Absence {
  Omission omission;
  bool changes_goal = false;
  std::vector<MetricChange> changes;  // From the game without it to the whole: what it adds.
};

struct WhatIf {
  std::string metric;  // It ranks by this one.
  std::int64_t episodes = 0;
  std::vector<Absence> absences;  // What adds most to the difficulty first.
};

}  // namespace peril
