#pragma once

#include "study/draft.h"
#include "study/setting.h"

namespace peril {

// Sets the player's size, speed and jump. `start` is the level's own, if it has one.
void guess_body(const Setting& setting, const Cast& cast, const std::optional<Site>& start,
                Draft& draft);

// The strongest jump that is ever guessed, so that a start can be judged before the jump is known.
void set_strongest_jump(Draft& draft);

}  // namespace peril
