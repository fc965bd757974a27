#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "level/frame.h"

namespace peril {

// What a cell is made of: any of these bits.
using Terrain = std::uint8_t;
constexpr Terrain kSolid = 1;
constexpr Terrain kHazard = 2;
constexpr Terrain kOneWay = 4;
constexpr Terrain kLadder = 8;

// A block of cells, both ends included. It may reach one cell outside the grid.
struct CellRange {
  Cell first;
  Cell last;
};

// The terrain that bodies move through. Outside it all is solid, unless the bottom is opened.
class Grid {
 public:
  Grid() : Grid(Frame{}) {}
  explicit Grid(const Frame& frame);

  const Frame& frame() const { return frame_; }

  void add(Cell cell, Terrain terrain);
  // For a side view, where bodies fall out of the map.
  void open_bottom();

  // Whether any cell inside the map has one of these bits.
  bool has(Terrain terrain) const { return (present_ & terrain) != 0; }
  // For a cell on the grid, or next to it.
  bool is(Cell cell, Terrain terrain) const { return (cells_[padded_index(cell)] & terrain) != 0; }

  CellRange cells_under(const Box& box) const {
    return {{frame_.columns.cell(box.low.x), frame_.rows.cell(box.low.y)},
            {frame_.columns.cell(box.high.x - 1), frame_.rows.cell(box.high.y - 1)}};
  }

  bool any(const CellRange& range, Terrain terrain) const {
    for (int y = range.first.y; y <= range.last.y; ++y) {
      for (int x = range.first.x; x <= range.last.x; ++x) {
        if (is({x, y}, terrain)) return true;
      }
    }
    return false;
  }

  bool touches(const Box& box, Terrain terrain) const { return any(cells_under(box), terrain); }
  bool fits(const Box& box) const { return !touches(box, kSolid); }

  // In the signs of a text level. Terrain outside `shown` is drawn as open.
  std::vector<std::string> rows(Terrain shown = kSolid | kHazard | kOneWay | kLadder) const;

 private:
  int padded_index(Cell cell) const { return (cell.y + 1) * (frame_.width() + 2) + cell.x + 1; }

  Frame frame_;
  std::vector<Terrain> cells_;  // With a border of one cell, so that scans need no bounds test.
  Terrain present_ = 0;
};

struct TerrainKind {
  Terrain terrain;
  char sign;              // In a text level.
  std::string_view name;  // In a scenario's `map`, and as the tile's name in a text level.
};

// Of several in one cell, the first is the one that is drawn.
constexpr std::array<TerrainKind, 4> kTerrainKinds{{{kSolid, '#', "solid"},
                                                    {kHazard, '^', "hazard"},
                                                    {kLadder, '|', "ladder"},
                                                    {kOneWay, '=', "one_way"}}};

}  // namespace peril
