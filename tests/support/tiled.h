#pragma once

#include <string>
#include <string_view>

#include "level/level.h"
#include "support/files.h"

namespace peril::test {

// A map of 3 by 2 cells of 10 px around its tilesets and layers.
std::string tmx(std::string_view inside, std::string_view attributes = {});
// The same in JSON, around more members.
std::string tmj(std::string_view members);

// Writes the map into the folder, as JSON if it starts with a brace, and reads it.
Level read_tiled(std::string_view map, const Scratch& folder = {});
std::string tiled_refusal(std::string_view map, const Scratch& folder = {});

// The tiles that a selector picks, as rows with spaces between them: "#.# ..#".
std::string picked_tiles(const Level& level, std::string_view selector);

}  // namespace peril::test
