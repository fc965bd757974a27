#include "import/ldtk/editor.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/hash.h"
#include "core/text.h"
#include "import/json_span.h"
#include "import/ldtk/project.h"

namespace peril::ldtk {
namespace {

Point pair_in(const JsonSpan& list) {
  const std::vector<JsonSpan> items = list.items();
  return items.size() == 2 ? Point{items[0].number(), items[1].number()} : Point{};
}

std::string pair_json(Cell pair) { return fmt::format("[{},{}]", pair.x, pair.y); }

// LDtk keeps entities on whole pixels, and repeats their place in members that games read.
void shift_entity(Splices& splices, const JsonSpan& entity, const JsonSpan& layer, Point by) {
  const Point old = pair_in(entity["px"]);
  const Cell place{rounded(old.x + by.x), rounded(old.y + by.y)};
  entity.set(splices, "px", pair_json(place));
  if (entity["__grid"].exists()) {
    // An entity whose pivot is on its far edge belongs to the cell before that edge.
    const Point pivot = pair_in(entity["__pivot"]);
    const double side = layer["__gridSize"].number();
    entity.set(splices, "__grid",
               pair_json(cell_holding({place.x - std::ceil(pivot.x), place.y - std::ceil(pivot.y)},
                                      {}, {side, side})));
  }
  for (const auto& [key, step] :
       {std::pair{"__worldX", place.x - old.x}, {"__worldY", place.y - old.y}}) {
    if (const auto world = parse_number(entity[key].bytes()))
      entity.set(splices, key, coordinate_text(*world + step));
  }
}

std::string new_iid(std::string_view file) {
  const std::uint64_t hash = hash_of_lines(file);
  const std::string digits = fmt::format("{:016x}{:016x}", hash, mix64(hash));
  return fmt::format(R"("{}-{}-4{}-8{}-{}")", digits.substr(0, 8), digits.substr(8, 4),
                     digits.substr(13, 3), digits.substr(17, 3), digits.substr(20));
}

// The cells of one layer.
struct LayerCells {
  explicit LayerCells(const JsonSpan& layer)
      : side(layer["__gridSize"].number()),
        offset{layer["__pxTotalOffsetX"].number(), layer["__pxTotalOffsetY"].number()},
        size{rounded(layer["__cWid"].number()), rounded(layer["__cHei"].number())} {}

  Cell at(Point point) const { return cell_holding(point, offset, {side, side}); }
  Cell of_tile(const JsonSpan& tile) const {
    const Point corner = pair_in(tile["px"]);
    return {rounded(corner.x / side), rounded(corner.y / side)};
  }
  bool contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y;
  }
  int index(Cell cell) const { return cell.y * size.x + cell.x; }

  double side;  // pixels
  Point offset;
  Cell size;
};

using CellPairs = std::vector<std::pair<Cell, Cell>>;

// The last number of a tile's "d" is its cell.
void copy_tiles(Splices& splices, const JsonSpan& tiles, const LayerCells& cells,
                const CellPairs& pairs) {
  std::vector<std::string> added;
  for (const JsonSpan& tile : tiles.items()) {
    for (const auto& [from, to] : pairs) {
      if (cells.of_tile(tile) != from) continue;
      const Point corner = pair_in(tile["px"]);
      Splices copy(tile.bytes());
      tile.set(copy, "px",
               pair_json({rounded(corner.x + (to.x - from.x) * cells.side),
                          rounded(corner.y + (to.y - from.y) * cells.side)}));
      if (const std::vector<JsonSpan> data = tile["d"].items(); !data.empty())
        copy.replace(data.back().bytes(), std::to_string(cells.index(to)));
      added.push_back(copy.result());
    }
  }
  const auto is_covered = [&](const JsonSpan& tile) {
    return std::ranges::count(pairs, cells.of_tile(tile), &CellPairs::value_type::second) > 0;
  };
  if (!tiles.items().empty()) tiles.edit_list(splices, is_covered, added);
}

class LdtkEditor final : public LevelEditor {
 public:
  LdtkEditor(LevelSource source, FileCache& files) : source_(std::move(source)), files_(&files) {}

  void move(const std::string& id, Point by) override {
    edit_entity(id, [&](Splices& splices, const JsonSpan& entity, const JsonSpan& layer) {
      shift_entity(splices, entity, layer, by);
    });
  }

  void remove(const std::string& id) override {
    edit_entity(id, [&](Splices& splices, const JsonSpan& /*entity*/, const JsonSpan& layer) {
      layer["entityInstances"].edit_list(
          splices, [&](const JsonSpan& other) { return other["iid"].text() == id; }, {});
    });
  }

  void copy(const std::string& id, Point by, std::optional<Point> size) override {
    edit_entity(id, [&](Splices& splices, const JsonSpan& entity, const JsonSpan& layer) {
      Splices added(entity.bytes());
      entity.set(added, "iid", new_iid(files_->read(source_.file)));
      if (size) {
        const Point pivot = pair_in(entity["__pivot"]);
        by.x += pivot.x * (size->x - entity["width"].number());
        by.y += pivot.y * (size->y - entity["height"].number());
        entity.set(added, "width", coordinate_text(size->x));
        entity.set(added, "height", coordinate_text(size->y));
      }
      shift_entity(added, entity, layer, by);
      layer["entityInstances"].append(splices, added.result());
    });
  }

  void set_points(const std::string& /*id*/, const std::vector<Point>& /*points*/) override {
    refuse("a line");
  }

  // Games read a field's "__value", and the editor its "realEditorValues".
  void set_property(const std::string& id, const std::string& name,
                    const Property& value) override {
    edit_entity(id, [&](Splices& splices, const JsonSpan& entity, const JsonSpan& layer) {
      for (const JsonSpan& field : entity["fieldInstances"].items()) {
        if (field["__identifier"].text() != name) continue;
        const auto [shown, saved] = field_json(field["__type"].text(), value, LayerCells(layer));
        field.set(splices, "__value", shown);
        return field.set(splices, "realEditorValues", '[' + saved + ']');
      }
      refuse("this field");
    });
  }

  void copy_cells(const std::vector<CellCopy>& copies, Point cell_size) override {
    Splices splices(files_->read(source_.file));
    for (const JsonSpan& layer : layers()) {
      const LayerCells cells(layer);
      if (cells.side != cell_size.x) continue;
      CellPairs pairs;
      for (const auto& [from, to] : copies) {
        if (cells.contains(cells.at(from)) && cells.contains(cells.at(to)))
          pairs.emplace_back(cells.at(from), cells.at(to));
      }
      const std::vector<std::string_view> values = digit_runs(layer["intGridCsv"].bytes());
      for (const auto& [from, to] : pairs) {
        if (std::ssize(values) == std::int64_t{cells.size.x} * cells.size.y)
          splices.replace(values[cells.index(to)], std::string(values[cells.index(from)]));
      }
      for (const char* key : {"gridTiles", "autoLayerTiles"})
        copy_tiles(splices, layer[key], cells, pairs);
    }
    files_->replace(source_.file, splices.result());
  }

 private:
  static std::pair<std::string, std::string> field_json(const std::string& type,
                                                        const Property& value,
                                                        const LayerCells& cells) {
    const bool is_whole = value.text.find('.') == std::string::npos;
    if (value.kind == Property::Kind::number && (type == "Float" || (type == "Int" && is_whole)))
      return {value.text, fmt::format(R"({{ "id": "V_{}", "params": [{}] }})", type, value.text)};
    if (value.kind == Property::Kind::number || type != "Array<Point>") refuse("this field");
    std::vector<std::string> shown;
    std::vector<std::string> saved;
    for (const Property& item : value.items) {
      const auto [x, y] = cells.at(item.point);
      shown.push_back(fmt::format(R"({{ "cx": {}, "cy": {} }})", x, y));
      saved.push_back(fmt::format(R"({{ "id": "V_String", "params": ["{},{}"] }})", x, y));
    }
    return {'[' + joined(shown, ", ") + ']', joined(saved, ", ")};
  }

  std::vector<JsonSpan> layers() const {
    const JsonSpan root = JsonSpan::root_of(files_->read(source_.file));
    if (!source_.index) return root["layerInstances"].items();
    std::vector<JsonSpan> levels = root["levels"].items();
    for (const JsonSpan& world : root["worlds"].items())
      std::ranges::copy(world["levels"].items(), std::back_inserter(levels));
    return levels.at(*source_.index)["layerInstances"].items();
  }

  template <class Change>
  void edit_entity(const std::string& id, const Change& change) {
    for (const JsonSpan& layer : layers()) {
      for (const JsonSpan& entity : layer["entityInstances"].items()) {
        if (entity["iid"].text() != id) continue;
        Splices splices(files_->read(source_.file));
        change(splices, entity, layer);
        return files_->replace(source_.file, splices.result());
      }
    }
    refuse("a change to an entity without an iid");
  }

  LevelSource source_;
  FileCache* files_;
};

}  // namespace

std::unique_ptr<LevelEditor> editor(const Path& path, const std::string& name, FileCache& files) {
  return std::make_unique<LdtkEditor>(source_of(path, name, files), files);
}

}  // namespace peril::ldtk
