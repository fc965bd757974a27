#pragma once

#include <string>

#include "analysis/behaviour.h"
#include "io/files.h"

namespace peril {

// How a run came about.
struct RunFacts {
  std::uint64_t seed = 0;
  bool used_heat = false;
  std::vector<std::string> warnings;

  // The arguments with which `run` or `trace` plays a run folder's own copy of its inputs.
  std::string replay_arguments(const Path& folder) const;
};

struct TroubleText {
  std::string sentence;
  std::string command;  // The trace that shows it.
};

TroubleText text_of(const TroubleCount& count, const Scenario& scenario, const RunFacts& facts,
                    const Path& folder);

}  // namespace peril
