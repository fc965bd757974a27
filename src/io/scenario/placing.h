#pragma once

#include <string>

#include "io/json/settings.h"
#include "io/level/places.h"
#include "world/stage.h"

namespace peril {

// Half of the `size` among these settings, or of the default size.
Vec half_size_in(const Settings& settings, const Scale& scale);

// Where a body of that build starts. One placed by the level is nudged out of a wall, with a
// warning; one placed by hand is refused. `at` is the place as written, and `who` names the actor.
Vec starting_position(const Site& site, const Build& build, const Stage& stage, const Value& at,
                      const std::string& who, Warnings& warnings);

}  // namespace peril
