#pragma once

#include "analysis/learning.h"
#include "io/scenario/scenario_file.h"
#include "report/findings.h"
#include "sim/batch.h"

namespace peril {

// Its `json` is learning.json. `table` is for a terminal.
Report learning_report(const LoadedScenario& loaded, const Learning& learning, const Batch& batch,
                       std::string& table);

// A line of progress.
std::string round_text(std::string_view search, const Round& round);

}  // namespace peril
