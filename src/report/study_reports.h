#pragma once

#include "analysis/tuning.h"
#include "report/findings.h"

// `table` is for a terminal.
namespace peril {

Report sweep_report(const Sweep& sweep, std::string& table);
Report tuning_report(const Tuning& tuning, std::string& table);

}  // namespace peril
