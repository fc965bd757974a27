#pragma once

#include <memory>

#include "import/formats.h"
#include "import/level_editor.h"

namespace peril {

// Edits a level that has a sign for each cell, after `skipped_lines` lines of heading. A sign that
// the legend lacks is terrain.
std::unique_ptr<LevelEditor> text_editor(const Path& path, FileCache& files, Legend legend,
                                         Point tile_size, int skipped_lines = 0);

}  // namespace peril
