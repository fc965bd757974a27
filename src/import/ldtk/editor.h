#pragma once

#include <memory>

#include "files/files.h"
#include "import/level_editor.h"

namespace peril::ldtk {

// Edits the named level of a project, in its own file if it has one.
std::unique_ptr<LevelEditor> editor(const Path& path, const std::string& name, FileCache& files);

}  // namespace peril::ldtk
