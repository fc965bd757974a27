#pragma once

#include "io/art/art.h"

namespace peril::tiled {

// Adds the visible tile layers, image layers and tile objects of a map.
void add_art(const Path& map, FileLog& files, Art& art);

}  // namespace peril::tiled
