#include "io/level/moving_ai.h"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <utility>

#include "core/error.h"
#include "core/text.h"
#include "level/grid.h"

namespace peril::moving_ai {
namespace {

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  for (const std::string_view field : split(line, '\t')) {
    for (const std::string_view word : split(field, ' ')) {
      if (!word.empty()) words.push_back(word);
    }
  }
  return words;
}

[[noreturn]] void fail(std::size_t index, const std::string& cause) {
  throw InputError(fmt::format("line {}: {}", index + 1, cause));
}

int whole_number(std::string_view word, std::size_t index) {
  const auto number = number_in(word);
  if (!number || *number != std::floor(*number) || std::abs(*number) > 1e9)
    fail(index, fmt::format("{} is not a whole number", in_quotes(word)));
  return static_cast<int>(*number);
}

}  // namespace

Level read_map(std::string_view text, Point tile_size) {
  const std::vector<std::string_view> lines = lines_of(text);
  std::map<std::string_view, int> header;
  std::size_t index = 0;
  for (; index < lines.size() && trimmed(lines[index]) != "map"; ++index) {
    const std::vector<std::string_view> words = words_of(lines[index]);
    if (words.size() == 2 && (words[0] == "width" || words[0] == "height"))
      header[words[0]] = whole_number(words[1], index);
  }
  if (index == lines.size() || header.size() != 2)
    throw InputError(R"(not a Moving AI map: it needs the lines "height N", "width N" and "map")");
  Level level;
  level.frame = {Ruler(0, tile_size.x, header["width"]), Ruler(0, tile_size.y, header["height"])};
  level.names_its_terrain = true;
  level.tiles = {{std::string(kTerrainKinds.front().name)}};
  level.layers = {{.tags = {"terrain"}}};
  const std::size_t first = index + 1;
  if (std::cmp_not_equal(lines.size() - first, level.frame.height())) {
    fail(index, fmt::format("the height is {}, but {} follow", level.frame.height(),
                            counted(std::ssize(lines) - static_cast<std::int64_t>(first), "row")));
  }
  for (int y = 0; y < level.frame.height(); ++y) {
    const std::string_view row = trimmed(lines[first + y]);
    if (std::ssize(row) != level.frame.width())
      fail(first + y,
           fmt::format("the width is {}, but this row has {}", level.frame.width(), row.size()));
    for (int x = 0; x < level.frame.width(); ++x) {
      if (row[x] != '.' && row[x] != 'G' && row[x] != 'S') level.layers.front().put({x, y}, 0);
    }
  }
  return level;
}

std::vector<Query> read_queries(std::string_view text, const Frame& frame) {
  // The map's name may hold spaces, so the numbers are counted from the end of the line.
  constexpr std::size_t kNumbersAfterName = 7;
  std::vector<Query> queries;
  const std::vector<std::string_view> lines = lines_of(text);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::vector<std::string_view> words = words_of(lines[index]);
    if (words.empty() || words.front() == "version") continue;
    if (words.size() < kNumbersAfterName + 2)
      fail(index, "expected a bucket, a map, its width and height, a start, a goal and a length");
    const auto pair_at = [&](std::size_t place) {
      const std::size_t first = words.size() - kNumbersAfterName + place;
      return Cell{whole_number(words[first], index), whole_number(words[first + 1], index)};
    };
    if (const Cell size = pair_at(0); size != Cell{frame.width(), frame.height()}) {
      fail(index,
           fmt::format("this query is for a map of {} by {} cells, and the level is {} by {}",
                       size.x, size.y, frame.width(), frame.height()));
    }
    queries.push_back({pair_at(2), pair_at(4)});
    if (!frame.contains(queries.back().from) || !frame.contains(queries.back().to))
      fail(index, "the start or the goal is outside the map");
  }
  return queries;
}

}  // namespace peril::moving_ai
