#pragma once

#include <string>

#include "analysis/level_info.h"
#include "analysis/obstacles.h"

namespace peril {

// Returns `The pit 3 tiles left of "key"`, or `The enemy "warden"`.
std::string title_of(const Obstacle& obstacle, const LevelInfo& level_info,
                     const StringTable& strings);

// Returns "One in 7 who try this jump falls: 14% (12% to 16%) of 2,000 tries."
std::string risk_sentence(const Obstacle& obstacle, const WorldDef& world_def);
// The same for being spotted.
std::string spotted_sentence(const Obstacle& obstacle);

// Returns "60% take off too early and 40% too late", or nothing if nobody failed.
std::string failures_text(const Jump& jump);
// Returns "between 4 and 20 px before the edge", for two leads in pixels.
std::string leads_text(int earliest, int latest);
// Says how large the jump is, how players fail it, and when they must take off.
std::string jump_sentences(const Jump& jump);

}  // namespace peril
