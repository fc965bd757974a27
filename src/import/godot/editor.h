#pragma once

#include <memory>

#include "files/files.h"
#include "import/level_editor.h"

namespace peril::godot {

// Edits only the level's own scene, since the scenes that it instances serve other levels too.
// `tile_size` serves only a scene without tiles.
std::unique_ptr<LevelEditor> editor(const Path& path, Point tile_size, FileCache& files);

}  // namespace peril::godot
