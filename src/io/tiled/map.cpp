#include "io/tiled/map.h"

#include <fmt/core.h>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"
#include "io/tiled/gids.h"
#include "io/tiled/objects.h"
#include "io/tiled/overlay.h"

namespace peril::tiled {
namespace {

// All layers together may unpack to as many bytes as a file may hold.
constexpr std::int64_t kMostCells = limits::kFileBytes / 4;

void check_is_orthogonal_map(const Node& map) {
  const std::string orientation = text(map, "orientation");
  if (orientation.empty()) {
    const std::string type = text(map, "type");
    throw InputError(type == "tileset" || type == "template"
                         ? "this is a Tiled " + type + ", not a map"
                         : "not a Tiled map: it has no \"orientation\"");
  }
  if (orientation != "orthogonal") {
    throw InputError(
        fmt::format("this map is {}, and peril plays orthogonal maps only", orientation));
  }
}

class MapReader {
 public:
  MapReader(const Node& map, const Path& folder, FileLog& files)
      : map_(&map), objects_(tilesets_, folder, files) {
    check_is_orthogonal_map(map);
    infinite_ = flag(map, "infinite");
    if (!infinite_) set_frame({}, integer(map, "width"), integer(map, "height"));
    for (const Node& entry : list(map, "tilesets")) tilesets_.add(entry, folder, files);
  }

  Level read() {
    read_layers(*map_, {}, {});
    if (infinite_) frame_the_tiles();
    return std::move(level_);
  }

 private:
  void set_frame(Cell first, std::int64_t width, std::int64_t height) {
    const Point tile{number(*map_, "tilewidth"), number(*map_, "tileheight")};
    level_.frame = {Ruler(first.x * tile.x, tile.x, width),
                    Ruler(first.y * tile.y, tile.y, height)};
  }

  // `inherited` holds the names and the properties of the groups around these layers.
  void read_layers(const Node& parent, const Layer& inherited, Point offset) {
    for (const Node& node : list(parent, "layers")) {
      if (is_overlay(node)) continue;
      Layer layer = inherited;
      layer.tags.name = text(node, "name");
      at_place("layer " + in_quotes(layer.tags.name),
               [&] { read_layer(node, std::move(layer), offset); });
    }
  }

  void read_layer(const Node& node, Layer layer, Point offset) {
    if (!text(node, "class").empty()) layer.tags.class_name = text(node, "class");
    add_properties(child(node, "properties"), layer.tags.properties);
    offset = {offset.x + number(node, "offsetx"), offset.y + number(node, "offsety")};
    const std::string type = text(node, "type");
    if (type == "group") {
      layer.groups.push_back(layer.tags.name);
      read_layers(node, layer, offset);
      return;
    }
    if (type != "tilelayer" && type != "objectgroup") return;
    if (type == "tilelayer" && !infinite_) read_block(node, node, {}, layer);
    for (const Node& chunk : list(node, "chunks")) read_chunk(chunk, node, layer);
    for (const Node& object : list(node, "objects")) read_object(object, offset);
    level_.layers.push_back(std::move(layer));
  }

  void read_object(const Node& node, Point offset) {
    // Maps from before Tiled 0.11 have no ids.
    const std::string id = std::to_string(integer(node, "id", std::ssize(level_.objects) + 1));
    Object object = at_place("object " + id, [&] { return objects_.read(node, offset); });
    object.id = id;
    object.layer = static_cast<int>(level_.layers.size());
    level_.objects.push_back(std::move(object));
  }

  void read_chunk(const Node& chunk, const Node& node, Layer& layer) {
    const std::int64_t x = integer(chunk, "x");
    const std::int64_t y = integer(chunk, "y");
    at_place(fmt::format("chunk at ({}, {})", x, y), [&] {
      to_vec({static_cast<double>(x), static_cast<double>(y)});  // A tile is a pixel or more.
      read_block(chunk, node, {static_cast<int>(x), static_cast<int>(y)}, layer);
    });
  }

  // A whole layer, or one chunk of it.
  void read_block(const Node& block, const Node& node, Cell first, Layer& layer) {
    const Frame shape{Ruler(0, 1, integer(block, "width", level_.frame.width())),
                      Ruler(0, 1, integer(block, "height", level_.frame.height()))};
    cells_read_ += shape.size();
    if (cells_read_ > kMostCells) {
      throw InputError(
          fmt::format("the layers are past the limit of {} cells in all", grouped(kMostCells)));
    }
    const std::vector<std::uint32_t> gids = gids_of(block, node, shape.size());
    if (std::ssize(gids) != shape.size()) {
      throw InputError(
          fmt::format("it is {} by {} cells, but its data holds {}", shape.width(), shape.height(),
                      std::ssize(gids) > shape.size() ? "more" : std::to_string(gids.size())));
    }
    for (int i = 0; i < shape.size(); ++i) {
      const std::uint32_t gid = without_flips(gids[i]);
      const Cell cell = first + shape.cell_at(i);
      if (gid != 0 && (infinite_ || level_.frame.contains(cell))) layer.put(cell, tile_index(gid));
    }
  }

  int tile_index(std::uint32_t gid) {
    const auto [entry, is_new] = tile_indices_.try_emplace(gid, level_.tiles.size());
    if (is_new) {
      // Many games know a tile by its number alone.
      level_.tiles.emplace_back(tilesets_.tile(gid).tags)
          .properties.try_emplace("tile", Property{Property::Kind::number, std::to_string(gid)});
    }
    return entry->second;
  }

  // An infinite map spans its tiles, whatever its header says.
  void frame_the_tiles() {
    if (level_.tiles.empty()) {
      set_frame({}, integer(*map_, "width"), integer(*map_, "height"));
      return;
    }
    Cell low{INT_MAX, INT_MAX};
    Cell high{INT_MIN, INT_MIN};
    for (const Layer& layer : level_.layers) {
      for (const Layer::Run& run : layer.runs) {
        low = {std::min(low.x, run.first.x), std::min(low.y, run.first.y)};
        high = {std::max(high.x, run.first.x + run.length), std::max(high.y, run.first.y + 1)};
      }
    }
    set_frame(low, high.x - low.x, high.y - low.y);
    for (Layer& layer : level_.layers) {
      for (Layer::Run& run : layer.runs) run.first = run.first + Cell{-low.x, -low.y};
    }
  }

  const Node* map_;
  bool infinite_ = false;
  Tilesets tilesets_;
  ObjectReader objects_;
  std::map<std::uint32_t, int> tile_indices_;
  std::int64_t cells_read_ = 0;
  Level level_;
};

}  // namespace

Level read_map(const Path& path, FileLog& files) {
  const Node map = read_node(path, files);
  return at_place(path.string(), [&] { return MapReader(map, path.parent_path(), files).read(); });
}

}  // namespace peril::tiled
