#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "collision/shapes.h"
#include "level/grid_layout.h"

namespace peril {

// The axis directions, numbered as clockwise quarter turns from the right.
enum class Direction : std::uint8_t { right, down, left, up };

// A box that moves, where it is in the present tick.
struct Platform {
  Box box;
  Terrain terrain = kSolid;  // It is kOneWay for a floor, and 0 while nothing collides with it.
};

// The terrain that bodies move through: cells, and maybe shapes and platforms. Everything outside
// the map is solid, except above and below a side view.
class Grid {
 public:
  Grid() : Grid(GridLayout{}, {0}) {}
  // `terrain` has an item for each cell, row by row.
  Grid(const GridLayout& layout, const std::vector<Terrain>& terrain, bool is_side_view = false,
       std::shared_ptr<const Shapes> shapes = nullptr);

  const GridLayout& layout() const { return layout_; }

  // A plain grid has only whole cells. Only on such a grid are the next three functions exact,
  // since they take any cell that has a solid shape for a wall.
  bool is_plain() const { return is_plain_; }

  // By Direction, the column or row of the nearest wall from a block of open cells. It is kNoWall
  // down an open shaft, and ~kNoWall up to the sky. With this a step of any length is checked at
  // once.
  std::array<int, 4> walls_from(const CellRange& block) const {
    const Walls walls = walls_around(block);
    return {walls[0], walls[1], ~walls[2], ~walls[3]};
  }
  int next_wall(Cell cell, Direction direction) const {
    return flipped(next_walls_[padded_index(cell)][static_cast<int>(direction)], direction);
  }
  // How far a box that fits can go in each direction. The grid must not be a side view.
  std::array<Fixed, 4> runs_from(const Box& box) const {
    const Walls walls = walls_around(cells_under(box));
    const Vec cell = layout_.cell_size();
    const auto [low, high] = Box{box.low - layout_.origin(), box.high - layout_.origin()};
    return {walls[0] * cell.x - high.x, walls[1] * cell.y - high.y, walls[2] * cell.x + low.x,
            walls[3] * cell.y + low.y};
  }
  static constexpr int kNoWall = INT16_MAX;

  // Whether the map has any of that terrain, in a cell or as a shape.
  bool has(Terrain terrain) const { return (present_ & terrain) != 0; }
  // The cell must be on the grid, or next to it.
  bool is(Cell cell, Terrain terrain) const { return (cells_[padded_index(cell)] & terrain) != 0; }
  // Unlike is(), this is false where the terrain is only a shape in the cell.
  bool fills(Cell cell, Terrain terrain) const {
    return (filling(cells_[padded_index(cell)]) & terrain) != 0;
  }
  bool blocks_sight(Cell cell) const {
    return (cells_[padded_index(cell)] & (kSolid | as_shape(kSolid) | kPit)) == kSolid;
  }

  Terrain terrain_at(Vec point, Terrain outside = kSolid) const {
    const Cell cell{layout_.columns.cell(point.x), layout_.rows.cell(point.y)};
    return layout_.contains(cell) ? cells_[padded_index(cell)] : outside;
  }

  CellRange cells_under(const Box& box) const {
    return {{layout_.columns.cell(box.low.x), layout_.rows.cell(box.low.y)},
            {layout_.columns.cell(box.high.x - 1), layout_.rows.cell(box.high.y - 1)}};
  }

  bool any(const CellRange& range, Terrain terrain) const {
    for (int y = range.first.y; y <= range.last.y; ++y) {
      for (int x = range.first.x; x <= range.last.x; ++x) {
        if (is({x, y}, terrain)) return true;
      }
    }
    return false;
  }

  // Unlike any(), this leaves out shapes.
  bool any_filled(const CellRange& range, Terrain terrain) const;

  // Whether the box overlaps that terrain, in a cell or as a shape. Platforms do not count.
  bool touches(const Box& box, Terrain terrain) const {
    return shapes_ ? touches_among_shapes(box, terrain) : any(cells_under(box), terrain);
  }
  bool fits(const Box& box) const {
    return !touches(box, kSolid) && (platforms_.empty() || !overlaps_platform(box));
  }

  // It is null where the level has none.
  const std::shared_ptr<const Shapes>& shapes() const { return shapes_; }
  // Calls visit(side, terrain) for each side in those cells, of the shapes that may overlap the
  // box.
  template <class Visit>
  void for_each_side_near(const CellRange& cells, const Box& box, Terrain terrain,
                          Visit visit) const {
    if (!shapes_) return;
    shapes_->any_near(cells, box, terrain, [&](const Shape& shape, std::span<const Segment> sides) {
      for (const Segment& side : sides) visit(side, shape.terrain);
      return false;
    });
  }

  std::span<const Platform> platforms() const { return platforms_; }
  void set_platforms(std::span<const Platform> platforms);
  void set_platform(std::size_t index, const Platform& platform) { platforms_[index] = platform; }

  // The cell may be next to the map.
  void add_wall(Cell cell, Terrain more = 0) {
    set(cell, (cells_[padded_index(cell)] & ~(as_shape(kSolid) | kPit)) | kSolid | more);
  }
  void add_door(Cell cell) { add_wall(cell, kDoor); }
  void open_door(Cell cell) { set(cell, cells_[padded_index(cell)] & ~kSolid); }
  // Call this once all doors are added.
  void cut_doors_out_of_shapes();
  // The same grid as a body that flies meets it: with no pits, and with the map's top as a wall.
  Grid for_flying() const;
  // The same grid as maps and statistics count it.
  Grid in_whole_cells() const;

  // Draws the grid in the symbols of a text level. Terrain outside `shown` is drawn as open.
  std::vector<std::string> rows(Terrain shown = kAnyTerrain) const;
  // This leaves out the cells that shapes only partly fill.
  std::vector<std::string> rows_without_shapes() const;

 private:
  using Walls = std::array<std::int16_t, 4>;  // by Direction

  int padded_index(Cell cell) const { return (cell.y + 1) * (layout_.width() + 2) + cell.x + 1; }

  // Walls to the left and above are stored as complements, so that the nearest is always the least.
  static int flipped(int wall, Direction direction) {
    return wall ^ -(static_cast<int>(direction) / 2);
  }
  static Walls nearer(const Walls& a, const Walls& b) {
    Walls walls{};
    for (std::size_t i = 0; i < walls.size(); ++i) walls[i] = std::min(a[i], b[i]);
    return walls;
  }
  // Two opposite corners cover the block's outer rows and columns, and most blocks have no others.
  Walls walls_around(const CellRange& block) const {
    const auto [first, last] = block;
    Walls walls = nearer(next_walls_[padded_index(first)], next_walls_[padded_index(last)]);
    for (int x = first.x + 1; x < last.x; ++x)
      walls = nearer(walls, next_walls_[padded_index({x, first.y})]);
    for (int y = first.y + 1; y < last.y; ++y)
      walls = nearer(walls, next_walls_[padded_index({first.x, y})]);
    return walls;
  }

  bool touches_among_shapes(const Box& box, Terrain terrain) const;
  bool overlaps_platform(const Box& box) const;
  void set(Cell cell, int terrain);
  void find_all_walls();
  void find_walls_of_row(int y);
  void find_walls_of_column(int x);
  void find_walls(Cell last, Direction direction);

  GridLayout layout_;
  // The cells have a border of one cell, so that scans need no bounds test.
  std::vector<Terrain> cells_;
  std::vector<Walls> next_walls_;
  Terrain present_ = 0;
  bool is_plain_ = true;
  std::shared_ptr<const Shapes> shapes_;
  std::vector<Platform> platforms_;
};

}  // namespace peril
