#include "import/moving_ai.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "core/text.h"
#include "import/text_editor.h"

namespace peril::moving_ai {
namespace {

// A query's map name may hold spaces, so its numbers are counted from the end of the line.
constexpr std::size_t kNumbersAfterName = 7;
constexpr std::size_t kQueryWords = 2 + kNumbersAfterName;

// Splits a line at blanks. Only the first word of a map name with spaces is kept.
std::vector<std::string_view> words_of(std::string_view line) {
  const auto is_space = [](char letter) { return letter == ' ' || letter == '\t'; };
  std::vector<std::string_view> words;
  for (const auto* at = line.begin();
       (at = std::find_if_not(at, line.end(), is_space)) != line.end();) {
    if (words.size() == kQueryWords) words.erase(words.end() - kNumbersAfterName);
    words.emplace_back(at, std::find_if(at, line.end(), is_space));
    at = words.back().end();
  }
  return words;
}

std::string place_of(const LineReader& lines) { return fmt::format("line {}", lines.number()); }

[[noreturn]] void fail(const LineReader& lines, const std::string& cause) {
  throw InputError(place_of(lines) + ": " + cause);
}

int whole_number(std::string_view word, const LineReader& lines) {
  const auto number = parse_number(word);
  if (!number || *number != std::floor(*number) || std::abs(*number) > 1e9)
    fail(lines, fmt::format("{} is not a whole number", in_quotes(word)));
  return static_cast<int>(*number);
}

GridLayout read_header(LineReader& lines, Point tile_size) {
  std::map<std::string_view, int> sides;
  auto line = lines.next();
  for (; line && trimmed(*line) != "map"; line = lines.next()) {
    const std::vector<std::string_view> words = words_of(*line);
    if (words.size() != 2 || (words[0] != "width" && words[0] != "height")) continue;
    sides[words[0]] = whole_number(words[1], lines);
    with_error_prefix(place_of(lines), [&] { check_side(sides[words[0]]); });
  }
  if (!line || sides.size() != 2)
    throw InputError(R"(not a Moving AI map: it needs the lines "height N", "width N" and "map")");
  return {GridAxis(0, tile_size.x, sides["width"]), GridAxis(0, tile_size.y, sides["height"])};
}

}  // namespace

Level read_map(std::string_view text, Point tile_size) {
  LineReader lines(text);
  Level level;
  level.layout = read_header(lines, tile_size);
  level.has_named_terrain = true;
  level.tiles = {{std::string(kTerrainKinds.front().name)}};
  level.layers = {{.tags = {"terrain"}}};
  if (const auto rows = static_cast<std::int64_t>(lines.lines_left());
      rows != level.layout.height()) {
    fail(lines, fmt::format("the height is {}, but {} follow", level.layout.height(),
                            counted(rows, "row")));
  }
  for (int y = 0; const auto line = lines.next(); ++y) {
    const std::string_view row = trimmed(*line);
    if (std::ssize(row) != level.layout.width())
      fail(lines,
           fmt::format("the width is {}, but this row has {}", level.layout.width(), row.size()));
    for (int x = 0; x < level.layout.width(); ++x) {
      if (row[x] != '.' && row[x] != 'G' && row[x] != 'S') level.layers.front().put({x, y}, 0);
    }
  }
  return level;
}

Level read_map_file(const Path& path, const LevelOptions& options, FileCache& files,
                    Warnings& /*warnings*/) {
  const std::string& text = files.read(path);
  return with_error_prefix(path.string(), [&] { return read_map(text, options.tile_size); });
}

std::unique_ptr<LevelEditor> editor(const Path& path, const LevelOptions& options,
                                    FileCache& files) {
  const std::vector<std::string_view> lines = lines_of(files.read(path));
  const auto last_of_heading = std::ranges::find(lines, "map", trimmed);
  return text_editor(path, files, {}, options.tile_size,
                     static_cast<int>(last_of_heading - lines.begin()) + 1);
}

std::vector<Query> read_queries(std::string_view text, const GridLayout& layout) {
  std::vector<Query> queries;
  for (LineReader lines(text); const auto line = lines.next();) {
    const std::vector<std::string_view> words = words_of(*line);
    if (words.empty() || words.front() == "version") continue;
    if (words.size() < kQueryWords)
      fail(lines, "expected a bucket, a map, its width and height, a start, a goal and a length");
    const auto pair_at = [&](std::size_t place) {
      const std::size_t first = words.size() - kNumbersAfterName + place;
      return Cell{whole_number(words[first], lines), whole_number(words[first + 1], lines)};
    };
    if (const Cell size = pair_at(0); size != Cell{layout.width(), layout.height()}) {
      fail(lines,
           fmt::format("this query is for a map of {} by {} cells, and the level is {} by {}",
                       size.x, size.y, layout.width(), layout.height()));
    }
    queries.push_back({pair_at(2), pair_at(4)});
    if (!layout.contains(queries.back().from) || !layout.contains(queries.back().to))
      fail(lines, "the start or the goal is outside the map");
  }
  return queries;
}

}  // namespace peril::moving_ai
