#pragma once

#include <memory>

#include "collision/terrain.h"
#include "core/error.h"
#include "files/files.h"
#include "import/level_editor.h"
#include "import/stored_level.h"
#include "level/level.h"

namespace peril {

// What a sign of a text level stands for.
struct LegendEntry {
  Terrain terrain = 0;
  std::vector<Point> shape;        // The terrain lies only in this polygon, on a cell from 0 to 1.
  std::vector<std::string> names;  // The cell holds an object of each of these names.
  bool is_top_only = false;        // A cell under the same sign holds no object.
  int width = 1;                   // Up to this many cells side by side hold one object together.
};
// The key is the sign, in UTF-8.
using Legend = std::map<std::string, LegendEntry, std::less<>>;

struct LevelOptions {
  Point tile_size;   // Only formats without a tile size of their own use this.
  std::string name;  // This picks a level from a file that holds several. It may be empty.
  Legend legend;     // It adds to the signs of a text level, or changes them.
  StoredLevel stored;
};

Level read_level(const Path& path, const LevelOptions& options, FileCache& files,
                 Warnings& warnings);

// The editor changes the level in `files`, which must outlive it.
std::unique_ptr<LevelEditor> level_editor(const Path& path, const LevelOptions& options,
                                          FileCache& files);

// Reads every level of a file. One that cannot be read is left out with a warning, unless none can.
std::vector<Level> read_levels(const Path& path, Point tile_size, FileCache& files,
                               Warnings& warnings);

// Marks the level's file, its tilesets and its images as inputs, so that no output replaces them.
void note_level_as_input(const Path& path, const std::string& name);

// Returns the name of a level's format, or nothing if the file is not a level.
std::string_view level_format_name(const Path& path);

bool is_tiled_map(const Path& path, FileCache& files);

}  // namespace peril
