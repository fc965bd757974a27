#pragma once

#include <string>
#include <vector>

#include "study/draft.h"
#include "study/setting.h"

namespace peril {

// Sets `goal` and `duration`, and a zone: "exit", or where none can be reached, "farthest".
void guess_goal(const Setting& setting, const Cast& cast, const std::vector<std::string>& bosses,
                Draft& draft);

}  // namespace peril
