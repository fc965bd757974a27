#pragma once

#include <span>

#include "learn/suggest/suggest.h"
#include "report/findings.h"
#include "store/inputs.h"

namespace peril {

struct SuggestionOutput {
  Batch batch;
  std::span<const EditedFiles> copies;  // There is one for each suggestion.
  Path folder;                          // The text for a terminal names files in this.
  bool has_pictures = true;
};

Report suggestion_report(const LoadedScenario& loaded, const Suggestions& found,
                         const SuggestionOutput& output);

}  // namespace peril
