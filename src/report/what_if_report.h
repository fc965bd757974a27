#pragma once

#include "analysis/what_if.h"
#include "io/scenario/scenario_file.h"
#include "report/findings.h"

namespace peril {

// Its `json` is what-if.json. `table` is for a terminal.
Report what_if_report(const LoadedScenario& loaded, const WhatIf& what_if, std::string& table);

}  // namespace peril
