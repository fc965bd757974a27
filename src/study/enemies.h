#pragma once

#include <string>
#include <vector>

#include "study/draft.h"
#include "study/setting.h"

namespace peril {

// Sets `enemies`: the level's own, or else some that are placed where the player can go. Returns
// the ids of the bosses.
std::vector<std::string> guess_enemies(const Setting& setting, const Cast& cast, Draft& draft);

}  // namespace peril
