#pragma once

#include <span>
#include <string>
#include <utility>

#include "analysis/difficulty.h"
#include "analysis/level_info.h"
#include "report/page.h"

namespace peril {

// Returns the markup for the curve along one level, and adds its chart to the page.
std::string difficulty_section(const Difficulty& difficulty, const LevelInfo& level_info,
                               Page& page);
Value difficulty_json(const Difficulty& difficulty, const LevelInfo& level_info);

// The same for the curve across levels. Each has its name, and what difficulty_json() gave for it.
std::string levels_section(std::span<const std::pair<std::string, Value>> levels, Page& page);

}  // namespace peril
