#pragma once

#include <cstdint>
#include <map>

#include "io/tiled/node.h"

namespace peril::tiled {

struct Tile {
  Tags tags;
  Point size;
  Point anchor{0, 1};  // Where on the tile an object hangs, as a fraction of its size.
};

// For a tileset's `objectalignment`.
Point anchor_of(const std::string& alignment);

// The tiles of a map, or of a template, which has a numbering of its own.
class Tilesets {
 public:
  // `entry` is a tileset, or names its file from `folder`.
  void add(const Node& entry, const Path& folder, FileLog& files);

  // A tile that no tileset describes is plain.
  const Tile& tile(std::uint32_t gid) const;

 private:
  struct Tileset {
    Tile plain;
    std::map<std::int64_t, Tile> tiles;
  };

  static Tileset read_tileset(const Node& node);

  std::map<std::int64_t, Tileset> by_first_gid_;
};

}  // namespace peril::tiled
