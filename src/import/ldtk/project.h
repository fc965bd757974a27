#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/art.h"
#include "import/formats.h"

// In each function, `path` is an LDtk project or one of its separate level files.
namespace peril::ldtk {

// An IntGrid's auto-layer tiles spill past its values, so they form a separate layer whose name has
// this suffix.
constexpr std::string_view kTileLayerSuffix = "/tiles";

// The name is a level's identifier, WORLD/LEVEL or iid. It may be empty if there is one level.
Level read_level(const Path& path, const LevelOptions& options, FileCache& files,
                 Warnings& warnings);

// A level that cannot be read is left out with a warning, unless none can be read.
std::vector<Level> read_levels(const Path& path, FileCache& files, Warnings& warnings);

// The file that holds a level's layers.
struct LevelSource {
  Path file;
  std::optional<std::size_t> index;  // Among the project's levels, unless the file is one level.
};
LevelSource source_of(const Path& path, const std::string& name, FileCache& files);

void add_art(const Path& path, const std::string& name, FileCache& files, Art& art);

}  // namespace peril::ldtk
