#pragma once

#include <string>
#include <vector>

#include "report/heatmap.h"
#include "report/trouble_text.h"

namespace peril {

// report.html: one file that needs no other, and no network.
std::string report_page(const Scenario& scenario, const Tally& tally, const RunFacts& facts,
                        const std::vector<Heatmap>& maps);

}  // namespace peril
