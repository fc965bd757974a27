#pragma once

#include "analysis/sweep.h"
#include "cli/output.h"

namespace peril {

// Writes a whole sweep's files, finishes the folder, and prints the results.
void publish(const Sweep& sweep, RunFolder& written, const OutputFlags& output, const Path& folder);

}  // namespace peril
