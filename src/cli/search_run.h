#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "cli/play.h"
#include "learn/evaluator.h"

namespace peril {

// The flags that `learn` and `suggest` share, and the way that both run.
struct SearchFlags : BatchFlags {
  OutputFlags output;
  std::string target;
  bool resumes = false;

  void declare(Flags& flags, const std::string& default_folder);

  // Calls `search` with a context that shows progress, and that keeps each episode in the folder
  // for --resume. `own_flags` holds the command's other flags that steer the search, by name.
  void run(const LoadedScenario& loaded, RunFolder& folder, Value own_flags,
           const std::function<void(const SearchContext&)>& search) const;
};

}  // namespace peril
