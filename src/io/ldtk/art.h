#pragma once

#include "io/art/art.h"
#include "io/level/node.h"

namespace peril::ldtk {

// Adds the background and the visible tiles of a level. Pictures are found from the project's
// folder.
void add_level_art(const Node& level, const Path& folder, FileLog& files, Art& art);

}  // namespace peril::ldtk
