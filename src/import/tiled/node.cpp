#include "import/tiled/node.h"

#include <fmt/core.h>

#include "files/json/json.h"

namespace peril::tiled {
namespace {

std::vector<std::uint32_t> gids_of(const Node& block, const Node& layer, std::size_t count) {
  const Node& data = child(block, "data");
  if (data.is_string()) {
    return decode_gids(data.get_ref<const std::string&>(), text(layer, "encoding"),
                       text(layer, "compression"), count);
  }
  std::vector<std::uint32_t> gids;
  for (const Node& gid : list(block, "data")) {
    if (!gid.is_number_unsigned() || gid.get<std::uint64_t>() > UINT32_MAX)
      throw InputError(fmt::format("cell {} is no tile number", gids.size() + 1));
    gids.push_back(gid.get<std::uint32_t>());
  }
  return gids;
}

}  // namespace

bool is_json_file(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".json" || extension == ".tmj" || extension == ".tsj" || extension == ".tj";
}

Node read_node(const Path& path, FileCache& files) {
  const std::string& bytes = files.read(path);
  return is_json_file(path) ? parse_bulk_json(bytes, path.string())
                            : parse_xml(bytes, path.string());
}

Block read_block(const Node& block, const Node& layer, const GridLayout& map, Budget& cells) {
  const GridLayout shape{GridAxis(0, 1, integer(block, "width", map.width())),
                         GridAxis(0, 1, integer(block, "height", map.height()))};
  cells.spend(shape.size());
  std::vector<std::uint32_t> gids = gids_of(block, layer, shape.size());
  if (std::ssize(gids) != shape.size()) {
    throw InputError(
        fmt::format("it is {} by {} cells, but its data holds {}", shape.width(), shape.height(),
                    std::ssize(gids) > shape.size() ? "more" : std::to_string(gids.size())));
  }
  return {shape, std::move(gids)};
}

std::string class_of(const Node& node) {
  const std::string type = text(node, "type");
  return type.empty() ? text(node, "class") : type;
}

std::string file_stem(const std::string& source) {
  return Path(source.substr(source.find_last_of("/\\") + 1)).stem().string();
}

}  // namespace peril::tiled
