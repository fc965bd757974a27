#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace peril::tiled {

// The top four bits of a gid say how the tile is flipped.
constexpr std::uint32_t without_flips(std::uint32_t gid) { return gid & 0x0FFF'FFFFU; }

// Unpacks the text of a tile layer or a chunk, stopping as soon as it is past `count` cells.
std::vector<std::uint32_t> decode_gids(const std::string& data, const std::string& encoding,
                                       const std::string& compression, std::size_t count);

}  // namespace peril::tiled
