#pragma once

#include "analysis/gate/baseline.h"
#include "io/files.h"

namespace peril {

// By scenario name.
using Baselines = std::map<std::string, Baseline>;

// A file that is missing, damaged or edited is an InputError that names the cause.
Baselines read_baselines(const Path& path);

std::string text_of(const Baselines& baselines);

}  // namespace peril
