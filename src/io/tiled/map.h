#pragma once

#include "io/files.h"
#include "level/level.h"

namespace peril::tiled {

// An orthogonal Tiled map, TMX or JSON, with its tilesets and templates. Images are never opened.
Level read_map(const Path& path, FileLog& files);

}  // namespace peril::tiled
