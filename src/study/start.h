#pragma once

#include "study/draft.h"
#include "study/setting.h"

namespace peril {

// Sets the player's `at`: the level's own start, or else one from which much can be reached.
// Returns the site of the first, if the level gave it. Throws InputError if there is no room.
std::optional<Site> guess_start(const Setting& setting, const Cast& cast, Draft& draft);

}  // namespace peril
