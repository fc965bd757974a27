#pragma once

#include "cli/play.h"

namespace peril {

// Plays the scenario into its run folder, and again whenever one of its files is saved. Only an
// interrupt or a failure of the machine ends it.
[[noreturn]] void watch(const Path& file, const PlayFlags& flags);

}  // namespace peril
