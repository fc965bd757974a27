#pragma once

#include <string>
#include <vector>

#include "analysis/surface.h"
#include "sim/scenario.h"

namespace peril {

struct Heatmap {
  std::string file;
  std::string title;
  std::string unit;
  std::string unknown;  // What it means that a cell has no value.
  std::string advice;   // How to read it, for the report.
  std::string png;
};

// The pictures of a run, each over the level's walls and with its legend.
std::vector<Heatmap> draw_heatmaps(const Scenario& scenario, const Heat& heat);

}  // namespace peril
