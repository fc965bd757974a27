#pragma once

#include "core/error.h"
#include "io/files.h"
#include "level/level.h"

namespace peril {

// Reads a level in the format that its file's extension names. `tile_size` is for the formats that
// have none of their own.
Level read_level(const Path& path, Point tile_size, FileLog& files, Warnings& warnings);

}  // namespace peril
