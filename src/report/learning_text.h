#pragma once

#include <string>

#include "learn/learning.h"

namespace peril {

// `search` is "heat", or the name of a control.
std::string search_title(std::string_view search);
// Returns "2.27 times (2.01 to 2.56)", or a dash.
std::string gain_text(const std::optional<Estimate>& gain);
std::string value_text(const Evaluation& evaluation, std::string_view name);

// `learned` is the scenario with the learned policy.
std::string learning_verdict(const Learning& learning, const Scenario& learned);
// Says how the copy of the level plays, and what it cannot hold. It is empty if there is no copy.
std::string copy_verdict(const Learning& learning, bool has_goal);

}  // namespace peril
