#pragma once

#include "io/files.h"
#include "io/scenario/scenario_file.h"

namespace peril {

// Fills a folder with all that a run played: scenario.json, which extends nothing and holds its
// charts, the level's files, and the heat file. Playing those again gives the same results.
void write_inputs(const LoadedScenario& loaded, const Path& folder);

}  // namespace peril
