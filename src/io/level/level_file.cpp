#include "io/level/level_file.h"

#include <algorithm>

#include "core/text.h"
#include "io/level/moving_ai.h"
#include "io/level/text_level.h"
#include "io/tiled/map.h"

namespace peril {
namespace {

Level read_text_file(const Path& path, Point tile_size, FileLog& files, Warnings& warnings) {
  std::vector<std::string_view> rows = lines_of(files.read(path));
  // Spaces at the end of a line cannot be seen, so they do not widen the level.
  for (std::string_view& row : rows) row = row.substr(0, row.find_last_not_of(" \t") + 1);
  while (!rows.empty() && rows.back().empty()) rows.pop_back();
  Warnings found;
  Level level =
      at_place(path.string(), [&] { return read_text_level(rows, tile_size, "line", found); });
  for (const std::string& warning : found) warnings.push_back(path.string() + ": " + warning);
  return level;
}

}  // namespace

Level read_level(const Path& path, const LevelOptions& options, FileLog& files,
                 Warnings& warnings) {
  const Point tile_size = options.tile_size;
  const std::string extension = lowered(path.extension().string());
  if (extension == ".txt") return read_text_file(path, tile_size, files, warnings);
  if (extension == ".map") {
    const std::string& text = files.read(path);
    return at_place(path.string(), [&] { return moving_ai::read_map(text, tile_size); });
  }
  if (extension == ".tmx" || extension == ".xml" || extension == ".tmj" || extension == ".json") {
    return tiled::read_map(path, files);
  }
  throw InputError(path.string() +
                   ": not a kind of level that peril reads: Tiled (.tmx, .tmj, .json), text (.txt) "
                   "or Moving AI (.map)");
}

}  // namespace peril
