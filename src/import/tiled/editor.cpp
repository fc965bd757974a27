#include "import/tiled/editor.h"

#include <algorithm>
#include <cstdint>

#include "core/error.h"
#include "core/text.h"
#include "import/splices.h"
#include "import/tiled/node.h"

namespace peril::tiled {
namespace {

std::string respelled(const SavedLayer& layer, const std::string& data,
                      const std::vector<std::uint32_t>& gids) {
  Splices splices(data);
  if (layer.encoding == "csv") {
    const std::vector<std::string_view> numbers = digit_runs(data);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (std::string gid = std::to_string(gids[i]); gid != numbers[i])
        splices.replace(numbers[i], std::move(gid));
    }
  } else {
    const std::size_t first = data.find_first_not_of(" \t\r\n");
    splices.replace(
        std::string_view(data).substr(first, data.find_last_not_of(" \t\r\n") + 1 - first),
        encode_gids(gids, layer.compression));
  }
  return splices.result();
}

}  // namespace

void SavedLayer::copy_cells(std::span<const CellCopy> copies, Point cell_size) {
  std::vector<std::vector<std::uint32_t>> old;
  old.reserve(blocks.size());
  for (const Block& block : blocks) {
    old.push_back(decode_gids(block.data, encoding, compression,
                              static_cast<std::size_t>(block.size.x) * block.size.y));
  }
  const auto gid_at = [&](auto& gids, Point point) -> std::uint32_t* {
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      const auto [x, y] = cell_holding(point, offset, cell_size) - blocks[i].first;
      if (x >= 0 && y >= 0 && x < blocks[i].size.x && y < blocks[i].size.y)
        return &gids[i].at(y * blocks[i].size.x + x);
    }
    return nullptr;
  };
  std::vector<std::vector<std::uint32_t>> edited = old;
  for (const auto& [from, to] : copies) {
    const std::uint32_t* source = gid_at(old, from);
    const std::uint32_t gid = source ? *source : 0;
    if (std::uint32_t* target = gid_at(edited, to)) {
      *target = gid;
    } else if (gid != 0) {
      throw InputError("the layer has no chunk for the new tile");
    }
  }
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    if (edited[i] != old[i]) blocks[i].data = respelled(*this, blocks[i].data, edited[i]);
  }
}

}  // namespace peril::tiled
