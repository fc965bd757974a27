#pragma once

#include <string>
#include <vector>

#include "report/heatmap.h"
#include "sim/tally.h"

namespace peril {

// How a run came about.
struct RunFacts {
  std::uint64_t seed = 0;
  bool used_heat = false;
  std::vector<std::string> warnings;
};

// report.html: one file that needs no other, and no network.
std::string report_page(const Scenario& scenario, const Tally& tally, const RunFacts& facts,
                        const std::vector<Heatmap>& maps);

}  // namespace peril
