#pragma once

#include "study/draft.h"
#include "study/setting.h"

namespace peril {

// Where a level has no exit and one door, which stands in no doorway, that door is the exit.
void find_exit_door(const Setting& setting, Cast& cast);

// Sets `things`, and takes from the cast what cannot be had. `lethal_walls` are selectors.
void guess_things(const Setting& setting, const std::vector<std::string>& lethal_walls, Cast& cast,
                  Draft& draft);

}  // namespace peril
