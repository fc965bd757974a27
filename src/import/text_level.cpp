#include "import/text_level.h"

#include <fmt/core.h>

#include <cctype>

#include "core/limits.h"
#include "core/text.h"

namespace peril {
namespace {

constexpr int kTerrainLayer = 0;
constexpr int kObjectLayer = 1;

// Trailing blanks cannot be seen, so they do not widen the level.
std::string_view trimmed_right(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

using Signs = std::vector<std::string_view>;

bool is_first_byte(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

class TextLevelBuilder {
 public:
  TextLevelBuilder(const GridLayout& layout, const Legend& legend)
      : legend_(with_built_in_signs(legend)) {
    level_.layout = layout;
    level_.has_named_terrain = true;
    level_.layers = {{.tags = {"terrain"}}, {.tags = {"objects"}}};
  }

  // Returns false for a sign that means nothing.
  bool add(Cell cell, const Signs& row, const Signs& above) {
    const std::string_view sign = row[cell.x];
    // Most signs repeat the one before, which spares a look-up.
    if (last_ == legend_.end() || last_->first != sign) last_ = legend_.find(sign);
    if (last_ == legend_.end()) return false;
    const LegendEntry& entry = last_->second;
    for (const TerrainKind& kind : kTerrainKinds) {
      if ((entry.terrain & kind.terrain) != 0)
        level_.layers[kTerrainLayer].put(cell, tile_for(kind, entry));
    }
    const auto holds_object = [&](int x) {
      const bool is_covered = entry.is_top_only && x < std::ssize(above) && above[x] == sign;
      return x < std::ssize(row) && row[x] == sign && !is_covered;
    };
    if (cell.x == 0) next_free_ = 0;
    if (entry.names.empty() || cell.x < next_free_ || !holds_object(cell.x)) return true;
    for (next_free_ = cell.x + 1; next_free_ < cell.x + entry.width && holds_object(next_free_);)
      ++next_free_;
    add_objects(entry, cell, {next_free_ - 1, cell.y});
    return true;
  }

  Level take() { return std::move(level_); }

 private:
  int tile_for(const TerrainKind& kind, const LegendEntry& entry) {
    const auto [known, is_new] = tiles_.try_emplace(
        {kind.terrain, entry.shape.empty() ? nullptr : &entry}, level_.tiles.size());
    if (!is_new) return known->second;
    Tags& tile = level_.tiles.emplace_back(Tags{std::string(kind.name)});
    const Vec size = level_.layout.cell_size();
    if (!entry.shape.empty())
      tile.shapes = std::make_shared<const TileShapes>(
          TileShapes{{{entry.shape}}, {to_pixels(size.x), to_pixels(size.y)}});
    return known->second;
  }

  void add_objects(const LegendEntry& entry, Cell first, Cell last) {
    const Box box = level_.layout.box(first).joined(level_.layout.box(last));
    const Point low{to_pixels(box.low.x), to_pixels(box.low.y)};
    const Point high{to_pixels(box.high.x), to_pixels(box.high.y)};
    for (const std::string& name : entry.names) {
      level_.objects.push_back({level_.id_of(first),
                                {name},
                                kObjectLayer,
                                Object::Shape::rectangle,
                                corners_of(low, high)});
    }
  }

  Legend legend_;
  Legend::const_iterator last_ = legend_.end();
  Level level_;
  std::map<std::pair<Terrain, const LegendEntry*>, int> tiles_;
  int next_free_ = 0;  // The cells of this row before this column have their objects.
};

}  // namespace

Legend with_built_in_signs(Legend legend) {
  legend.insert({{".", {}},
                 {" ", {}},
                 {"/", {kSolid, {{0, 1}, {1, 0}, {1, 1}}}},
                 {"\\", {kSolid, {{0, 0}, {1, 1}, {0, 1}}}}});
  for (const TerrainKind& kind : kTerrainKinds) legend.insert({{kind.symbol}, {kind.terrain}});
  for (char letter = '0'; letter <= 'z'; ++letter) {
    if (std::isalnum(letter) != 0) legend.insert({{letter}, {.names = {{letter}}}});
  }
  return legend;
}

std::vector<std::string_view> signs_of(std::string_view row) {
  Signs signs;
  for (std::size_t i = 0; i < row.size();) {
    std::size_t end = i + 1;
    while (end < row.size() && !is_first_byte(row[end])) ++end;
    signs.push_back(row.substr(i, end - i));
    i = end;
  }
  return signs;
}

Level read_text_level(const std::vector<std::string_view>& rows, const LevelOptions& options,
                      std::string_view row_word, Warnings& warnings) {
  std::vector<std::size_t> widths;
  std::size_t width = 0;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    width = std::max(width, widths.emplace_back(std::ranges::count_if(rows[y], is_first_byte)));
    with_error_prefix(fmt::format("{} {}", row_word, y + 1),
                      [&] { check_side(static_cast<std::int64_t>(std::max(width, y + 1))); });
  }
  TextLevelBuilder builder({GridAxis(0, options.tile_size.x, static_cast<std::int64_t>(width)),
                            GridAxis(0, options.tile_size.y, std::ssize(rows))},
                           options.legend);
  Signs above;
  for (int y = 0; y < std::ssize(rows); ++y) {
    Signs row = signs_of(rows[y]);
    for (int x = 0; x < std::ssize(row); ++x) {
      if (builder.add({x, y}, row, above)) continue;
      const bool is_ascii = static_cast<unsigned char>(row[x].front()) < 0x80;
      throw InputError(fmt::format(
          R"({} {}, column {}: {} means nothing in a text level; use # . ^ = | ~ _ / \ or a space, A-Z, a-z or 0-9 for an object, or give it a meaning in the map's "legend")",
          row_word, y + 1, x + 1, is_ascii ? in_quotes(row[x]) : "a character outside ASCII"));
    }
    above = std::move(row);
  }
  const auto short_row =
      std::ranges::find_if(widths, [&](std::size_t cells) { return cells < width; });
  if (short_row != widths.end()) {
    warnings.push_back(
        fmt::format("{} {} has {} where the longest has {}; the rest is taken as open", row_word,
                    short_row - widths.begin() + 1,
                    counted(static_cast<std::int64_t>(*short_row), "cell"), width));
  }
  return builder.take();
}

Level read_text_file(const Path& path, const LevelOptions& options, FileCache& files,
                     Warnings& warnings) {
  std::vector<std::string_view> rows;
  for (LineReader lines(trimmed_right(files.read(path))); const auto line = lines.next();) {
    rows.push_back(trimmed_right(*line));
    if (rows.size() > limits::kCellsPerSide) break;  // The level is refused below.
  }
  Warnings found;
  Level level = with_error_prefix(path.string(),
                                  [&] { return read_text_level(rows, options, "line", found); });
  for (const std::string& warning : found) warnings.push_back(path.string() + ": " + warning);
  return level;
}

}  // namespace peril
