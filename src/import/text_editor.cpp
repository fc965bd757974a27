#include "import/text_editor.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/text.h"
#include "import/splices.h"
#include "import/text_level.h"

namespace peril {
namespace {

class TextEditor final : public LevelEditor {
 public:
  TextEditor(Path path, FileCache& files, Legend legend, Point tile_size, int skipped_lines)
      : path_(std::move(path)),
        files_(&files),
        legend_(std::move(legend)),
        tile_size_(tile_size),
        skipped_lines_(skipped_lines) {}

  void move(const std::string& id, Point by) override {
    copy(id, by, std::nullopt);
    remove(id);
  }

  void remove(const std::string& id) override { put(cell_of_object(id), blank()); }

  void copy(const std::string& id, Point by, std::optional<Point> size) override {
    const Cell from = cell_of_object(id);
    const Cell to = from + Cell{rounded(by.x / tile_size_.x), rounded(by.y / tile_size_.y)};
    if (size || (sign_at(to) != blank() && sign_at(to) != " ")) refuse("two signs in one cell");
    put(to, sign_at(from));
  }

  void set_points(const std::string& /*id*/, const std::vector<Point>& /*points*/) override {
    refuse("a route");
  }

  void set_property(const std::string& /*id*/, const std::string& /*name*/,
                    const Property& /*value*/) override {
    refuse("a property");
  }

  void copy_cells(const std::vector<CellCopy>& copies, Point cell_size) override {
    std::vector<std::pair<Cell, std::string>> signs;
    for (const auto& [from, to] : copies) {
      const Cell cell = cell_holding(to, {}, cell_size);
      std::string sign = sign_at(cell_holding(from, {}, cell_size));
      if (holds_object(sign) && !is_terrain(sign)) sign = blank();
      if (holds_object(sign) || holds_object(sign_at(cell))) refuse("two signs in one cell");
      signs.emplace_back(cell, sign);
    }
    for (const auto& [cell, sign] : signs) put(cell, sign);
  }

 private:
  std::string_view row(int y) const {
    const std::vector<std::string_view> lines = lines_of(files_->read(path_));
    if (y < 0 || y + skipped_lines_ >= std::ssize(lines)) refuse("a cell off the map");
    return lines[y + skipped_lines_];
  }

  // A short row is open to its right.
  std::string sign_at(Cell cell) const {
    if (cell.x < 0) refuse("a cell off the map");
    const std::vector<std::string_view> signs = signs_of(row(cell.y));
    return std::string(cell.x < std::ssize(signs) ? signs[cell.x] : " ");
  }

  void put(Cell cell, const std::string& sign) {
    const std::string_view line = row(cell.y);
    const std::vector<std::string_view> signs = signs_of(line);
    Splices splices(files_->read(path_));
    if (cell.x < std::ssize(signs)) {
      splices.replace(signs[cell.x], sign);
    } else {
      splices.insert_after(line, std::string(cell.x - signs.size(), ' ') + sign);
    }
    files_->replace(path_, splices.result());
  }

  bool holds_object(std::string_view sign) const {
    const auto entry = legend_.find(sign);
    return entry != legend_.end() && !entry->second.names.empty();
  }

  bool is_terrain(std::string_view sign) const {
    const auto entry = legend_.find(sign);
    return entry == legend_.end() || entry->second.terrain != 0;
  }

  // The level's own sign for open ground is the one that it uses most.
  std::string blank() const {
    std::map<std::string_view, int> uses{{".", 0}};
    for (const std::string_view sign : signs_of(files_->read(path_))) {
      if (!is_terrain(sign) && !holds_object(sign)) ++uses[sign];
    }
    return std::string(
        std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; })->first);
  }

  // An object's id is its cell, as in "12_3".
  Cell cell_of_object(const std::string& id) const {
    const std::vector<std::string_view> parts = split(id, '_');
    const Cell cell{rounded(parse_number(parts.front()).value_or(-1)),
                    rounded(parse_number(parts.back()).value_or(-1))};
    const std::string sign = sign_at(cell);
    if (!holds_object(sign) || is_terrain(sign) || legend_.at(sign).width > 1)
      refuse("an object apart from its terrain");
    return cell;
  }

  Path path_;
  FileCache* files_;
  Legend legend_;
  Point tile_size_;
  int skipped_lines_;
};

}  // namespace

std::unique_ptr<LevelEditor> text_editor(const Path& path, FileCache& files, Legend legend,
                                         Point tile_size, int skipped_lines) {
  return std::make_unique<TextEditor>(path, files, std::move(legend), tile_size, skipped_lines);
}

}  // namespace peril
