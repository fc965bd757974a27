#include "import/godot/editor.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/text.h"
#include "files/encoding.h"
#include "import/godot/level_builder.h"
#include "import/godot/scene_text.h"

namespace peril::godot {
namespace {

constexpr std::size_t kWordsOfACell = 3;
constexpr std::size_t kVersionBytes = 2;  // These come before the cells of a TileMapLayer.

// Undoes a transform.
Point local_point(const Transform& transform, Point point) {
  const auto [x, y, origin] = transform;
  const double area = x.x * y.y - x.y * y.x;
  if (area == 0) throw InputError("a node is scaled to nothing");
  const Point from = point - origin;
  return {(from.x * y.y - from.y * y.x) / area, (from.y * x.x - from.x * x.y) / area};
}

std::vector<std::string> spelled_points(const std::vector<Point>& points) {
  std::vector<std::string> numbers;
  for (const Point point : points)
    numbers.insert(numbers.end(), {coordinate_text(point.x), coordinate_text(point.y)});
  return numbers;
}

// The path by which the scene's other sections name a node.
std::string node_path(const SceneNode& node) {
  return node.parent->parent ? node_path(*node.parent) + '/' + node.name : node.name;
}

bool is_at_or_under(std::string_view path, const std::string& top) {
  return path == top || path.starts_with(top + '/');
}

using Words = std::vector<std::uint32_t>;

// In every version, a cell is a few words, of which the first holds its column and its row.
Words with_cells_copied(const Words& old, std::size_t stride, const TileLayer& layer,
                        const std::vector<CellCopy>& copies) {
  const auto word_for = [&](Point point) {
    const Cell cell = cell_holding(local_point(layer.transform, point), {}, layer.cell_size);
    return static_cast<std::uint16_t>(cell.x) | static_cast<std::uint32_t>(cell.y) << 16U;
  };
  Words words;
  Words added;
  for (auto cell = old.begin(); cell != old.end(); cell += static_cast<std::ptrdiff_t>(stride)) {
    const auto end = cell + static_cast<std::ptrdiff_t>(stride);
    bool is_covered = false;
    for (const auto& [from, to] : copies) {
      is_covered = is_covered || *cell == word_for(to);
      if (*cell != word_for(from)) continue;
      added.push_back(word_for(to));
      added.insert(added.end(), cell + 1, end);
    }
    if (!is_covered) words.insert(words.end(), cell, end);
  }
  words.insert(words.end(), added.begin(), added.end());
  return words;
}

// The level as it now is, and the changes to its text.
struct OpenScene {
  OpenScene(const Path& path, Point tile_size, FileCache& files)
      : project(path, files),
        scene(path, project, warnings),
        level(level_of(scene, tile_size)),
        document(&project.document(path)),
        text(*document, files.read(path)),
        splices(files.read(path)) {}

  Warnings warnings;
  Project project;
  Scene scene;
  SceneLevel level;
  const Document* document;
  SceneText text;
  Splices splices;
};

class SceneEditor final : public LevelEditor {
 public:
  SceneEditor(Path path, Point tile_size, FileCache& files)
      : path_(std::move(path)), tile_size_(tile_size), files_(&files) {}

  void move(const std::string& id, Point by) override {
    OpenScene open(path_, tile_size_, *files_);
    shift_node(open, open.splices, own_node(open, id), by);
    save(open);
  }

  void remove(const std::string& id) override {
    OpenScene open(path_, tile_size_, *files_);
    for (const Section* section : sections_of(open, own_node(open, id)))
      open.splices.replace(open.text.of(*section), "");
    save(open);
  }

  // The node's children and connections are copied with it, each after the last of its sort.
  void copy(const std::string& id, Point by, std::optional<Point> size) override {
    if (size) refuse("a shape of a new size");
    OpenScene open(path_, tile_size_, *files_);
    const SceneNode& node = own_node(open, id);
    int number = 2;
    while (node.parent->children_by_name.contains(node.name + std::to_string(number))) ++number;
    std::map<std::string, std::pair<const Section*, std::string>> copies;  // by tag
    for (const Section* section : sections_of(open, node)) {
      auto& [last, text] = copies[section->tag];
      last = section;
      text += renamed(open, node, *section, std::to_string(number), by);
    }
    for (const auto& [tag, copied] : copies) {
      const std::string_view last = open.text.of(*copied.first);
      open.splices.insert_after(last,
                                (last.ends_with('\n') ? "" : open.text.line_end()) + copied.second);
    }
    save(open);
  }

  // Each point of a curve is saved after its two handles.
  void set_points(const std::string& id, const std::vector<Point>& points) override {
    OpenScene open(path_, tile_size_, *files_);
    const SceneNode& node = own_node(open, id);
    const Resource curve = open.project.resource(node["curve"]);
    if (!curve.section || !curve.file.empty() || node["curve"].document != open.document)
      refuse("a curve of another file");
    const auto uses_it = [&](const Section& section) {
      return open.project.resource(section.properties["curve"]).section == curve.section;
    };
    if (std::ranges::count_if(open.document->sections, uses_it) > 1) refuse("a shared curve");
    std::vector<Point> saved;
    for (const Point point : points)
      saved.insert(saved.end(), {{}, {}, local_point(node.global, point)});
    const std::string_view old = open.text.line_after(*curve.section, R"("points": )");
    if (!old.ends_with(')')) refuse("this curve");
    open.splices.replace(
        old, open.text.constructor(curve["_data"]["points"].text, spelled_points(saved)));
    if (!curve["point_count"].is_null())
      open.text.set(open.splices, *curve.section, "point_count", std::to_string(points.size()));
    save(open);
  }

  void set_property(const std::string& id, const std::string& name,
                    const Property& value) override {
    OpenScene open(path_, tile_size_, *files_);
    const SceneNode& node = own_node(open, id);
    const std::string key = node["metadata/" + name].is_null() ? name : "metadata/" + name;
    std::string spelled = value.text;
    // Godot saves a float with its point, so any other number may belong to an int.
    const auto has_point = [](std::string_view text) { return text.find('.') != text.npos; };
    if (has_point(spelled) && !has_point(open.text.line_after(*node.section, key + " = ")))
      refuse("a fraction here");
    if (value.kind != Property::Kind::number) {
      if (!node[key].text.ends_with("Vector2Array")) refuse("this property");
      std::vector<Point> points;
      points.reserve(value.items.size());
      for (const Property& item : value.items) points.push_back(item.point);
      spelled = open.text.constructor(node[key].text, spelled_points(points));
    }
    open.text.set(open.splices, *node.section, key, spelled);
    save(open);
  }

  void copy_cells(const std::vector<CellCopy>& copies, Point cell_size) override {
    OpenScene open(path_, tile_size_, *files_);
    const SceneNode* done = nullptr;  // A TileMap has several layers, and all are edited at once.
    for (const TileLayer& layer : open.scene.tile_layers()) {
      const Bounds cell = cell_bounds(layer, {});
      if (layer.node == done || layer.node->document != open.document ||
          to_thousandths(cell.high - cell.low) != cell_size)
        continue;
      done = layer.node;
      for (const auto& [key, data] : done->section->properties.entries()) {
        if (key == "tile_map_data") copy_in_bytes(open, layer, *data, copies);
        if (key.ends_with("tile_data")) copy_in_words(open, layer, key, *data, copies);
      }
    }
    save(open);
  }

 private:
  void save(const OpenScene& open) { files_->replace(path_, open.splices.result()); }

  static const SceneNode& own_node(const OpenScene& open, const std::string& id) {
    const std::vector<Object>& objects = open.level.level.objects;
    const auto object = std::ranges::find(objects, id, &Object::id);
    const SceneNode* node =
        object == objects.end() ? nullptr : open.level.nodes[object - objects.begin()];
    if (!node || !node->parent || node->document != open.document ||
        node->section == node->parent->section)
      refuse("a change to a node that another scene or a tile places");
    return *node;
  }

  static void shift_node(const OpenScene& open, Splices& splices, const SceneNode& node, Point by) {
    const Transform& outer = node.parent->global;
    const Point step = node["top_level"].flag_or(false) ? by : local_point({outer.x, outer.y}, by);
    open.text.set(
        splices, *node.section, "position",
        open.text.constructor("Vector2", spelled_points({node["position"].point_or({}) + step})));
  }

  // Lists the sections of a node, of its children and of their connections.
  static std::vector<const Section*> sections_of(const OpenScene& open, const SceneNode& node) {
    const PropertyMap& own = node.section->attributes;
    if (own["type"].is_null() && own["instance"].is_null())
      refuse("a change to a node that another scene places");
    std::vector<const Section*> sections;
    for (const Section& section : open.document->sections) {
      const auto names_it = [&](const char* key) {
        return section.tag != "ext_resource" &&
               is_at_or_under(section.attributes[key].as_text(), node_path(node));
      };
      if (&section == node.section || std::ranges::any_of(kPathAttributes, names_it))
        sections.push_back(&section);
    }
    return sections;
  }

  // Returns a section's text for a copy of the node, whose name has a suffix.
  static std::string renamed(const OpenScene& open, const SceneNode& node, const Section& section,
                             const std::string& suffix, Point by) {
    Splices splices(open.text.of(section));
    const std::string path = node_path(node);
    for (const char* key : kPathAttributes) {
      const std::string_view named = open.text.attribute(section, key);
      if (is_at_or_under(named, path)) splices.insert_after(named.substr(0, path.size()), suffix);
    }
    if (&section == node.section) {
      splices.insert_after(open.text.attribute(section, "name"), suffix);
      shift_node(open, splices, node, by);
    }
    if (section.properties["unique_name_in_owner"].flag_or(false))
      open.text.set(splices, section, "unique_name_in_owner", "false");
    std::string text = splices.result();
    replace_all(text, fmt::format(" unique_id={}", section.attributes["unique_id"].integer_or(0)),
                "");
    return text.ends_with('\n') ? text : text + open.text.line_end();
  }

  static void copy_in_words(OpenScene& open, const TileLayer& layer, const std::string& key,
                            const Variant& data, const std::vector<CellCopy>& copies) {
    Words old;
    for (const double number : data.numbers)
      old.push_back(static_cast<std::uint32_t>(static_cast<std::int64_t>(number)));
    const bool has_subtiles = key != "tile_data" || (*layer.node)["format"].flag_or(false);
    const Words words =
        with_cells_copied(old, has_subtiles ? kWordsOfACell : kWordsOfACell - 1, layer, copies);
    if (words == old) return;
    std::vector<std::string> numbers;
    for (const std::uint32_t word : words)
      numbers.push_back(std::to_string(static_cast<std::int32_t>(word)));
    open.text.set(open.splices, *layer.node->section, key,
                  open.text.constructor(data.text, numbers));
  }

  // The bytes are a list of numbers, or base64 from Godot 4.3 on.
  static void copy_in_bytes(OpenScene& open, const TileLayer& layer, const Variant& data,
                            const std::vector<CellCopy>& copies) {
    std::string bytes = data.items.empty() ? "" : from_base64(data.items.front().text);
    for (const double byte : data.numbers) bytes += static_cast<char>(rounded(byte));
    if (bytes.size() <= kVersionBytes) return;
    const Words old = little_endian_words(std::string_view(bytes).substr(kVersionBytes));
    const Words words = with_cells_copied(old, kWordsOfACell, layer, copies);
    if (words == old) return;
    bytes = bytes.substr(0, kVersionBytes) + little_endian_bytes(words);
    std::vector<std::string> arguments;
    for (const char byte : bytes) arguments.push_back(std::to_string(std::uint8_t(byte)));
    if (!data.items.empty()) arguments = {'"' + to_base64(bytes) + '"'};
    open.text.set(open.splices, *layer.node->section, "tile_map_data",
                  open.text.constructor(data.text, arguments));
  }

  static constexpr std::array kPathAttributes{"parent", "from", "to", "path"};

  Path path_;
  Point tile_size_;
  FileCache* files_;
};

}  // namespace

std::unique_ptr<LevelEditor> editor(const Path& path, Point tile_size, FileCache& files) {
  return std::make_unique<SceneEditor>(path, tile_size, files);
}

}  // namespace peril::godot
