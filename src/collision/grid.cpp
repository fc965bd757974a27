#include "collision/grid.h"

#include <utility>

#include "core/assert.h"

namespace peril {
namespace {

template <class TerrainOf>
std::vector<std::string> rows_of(const GridLayout& layout, TerrainOf terrain_of) {
  std::vector<std::string> text(layout.height(), std::string(layout.width(), '.'));
  for (int index = 0; index < layout.size(); ++index) {
    const Cell cell = layout.cell_at(index);
    const int terrain = (terrain_of(cell) & kPit) != 0 ? kPit : terrain_of(cell);
    const auto* kind = std::ranges::find_if(
        kTerrainKinds, [&](const TerrainKind& k) { return (terrain & k.terrain) != 0; });
    if (kind != kTerrainKinds.end()) text[cell.y][cell.x] = kind->symbol;
  }
  return text;
}

}  // namespace

Grid::Grid(const GridLayout& layout, const std::vector<Terrain>& terrain, bool is_side_view,
           std::shared_ptr<const Shapes> shapes)
    : layout_(layout),
      cells_(static_cast<std::size_t>(layout.width() + 2) * (layout.height() + 2), kSolid),
      next_walls_(cells_.size()),
      is_plain_(!shapes),
      shapes_(std::move(shapes)) {
  PERIL_ASSERT(std::ssize(terrain) >= layout.size());
  for (int index = 0; index < layout.size(); ++index) {
    cells_[padded_index(layout.cell_at(index))] = terrain[index];
    present_ |= terrain[index];
  }
  for (const Shape& shape : shapes_ ? shapes_->all() : std::span<const Shape>())
    present_ |= shape.terrain;
  if (is_side_view) {
    for (const int y : {-1, layout.height()})
      std::fill_n(&cells_[padded_index({0, y})], layout.width(), shapes_ ? as_shape(kSolid) : 0);
  }
  find_all_walls();
}

bool Grid::any_filled(const CellRange& range, Terrain terrain) const {
  const auto [first, last] = range;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (fills({x, y}, terrain)) return true;
    }
  }
  return false;
}

[[gnu::flatten]] bool Grid::touches_among_shapes(const Box& box, Terrain terrain) const {
  const CellRange cells = cells_under(box);
  const auto is_touched = [&](const Shape& shape, std::span<const Segment> sides) {
    if (std::ranges::any_of(sides, [&](const Segment& side) { return side.crosses(box); }))
      return true;
    // A box that crosses no side may still lie wholly inside the shape.
    const bool is_cut_out = shape.terrain == kSolid && (terrain_at(box.centre()) & kDoor) != 0;
    return !is_cut_out && shape.contains(box.centre());
  };
  return any_filled(cells, terrain) || shapes_->any_near(cells, box, terrain, is_touched);
}

bool Grid::overlaps_platform(const Box& box) const {
  return std::ranges::any_of(platforms_, [&](const Platform& platform) {
    return platform.terrain == kSolid && platform.box.overlaps(box);
  });
}

void Grid::set_platforms(std::span<const Platform> platforms) {
  platforms_.assign(platforms.begin(), platforms.end());
  is_plain_ = !shapes_ && platforms_.empty();
}

void Grid::cut_doors_out_of_shapes() {
  if (!shapes_ || !has(kDoor)) return;
  std::set<int> doors;
  for (int index = 0; index < layout_.size(); ++index) {
    if (is(layout_.cell_at(index), kDoor)) doors.insert(index);
  }
  const std::span<const Shape> all = shapes_->all();
  shapes_ = std::make_shared<const Shapes>(layout_, std::vector(all.begin(), all.end()), doors);
}

Grid Grid::in_whole_cells() const {
  Grid grid = *this;
  for (Terrain& cell : grid.cells_) cell &= kAnyTerrain;
  grid.shapes_.reset();
  grid.set_platforms({});
  grid.find_all_walls();
  return grid;
}

Grid Grid::for_flying() const {
  Grid grid = *this;
  for (Terrain& cell : grid.cells_) {
    if ((cell & kPit) != 0) cell = (cell & ~(kPit | kSolid)) | (shapes_ ? as_shape(kSolid) : 0);
  }
  std::fill_n(&grid.cells_[padded_index({0, -1})], layout_.width(), kSolid);
  grid.find_all_walls();
  return grid;
}

void Grid::find_all_walls() {
  for (int y = -1; y <= layout_.height(); ++y) find_walls_of_row(y);
  for (int x = -1; x <= layout_.width(); ++x) find_walls_of_column(x);
}

void Grid::set(Cell cell, int terrain) {
  present_ |= cells_[padded_index(cell)] = static_cast<Terrain>(terrain);
  find_walls_of_row(cell.y);
  find_walls_of_column(cell.x);
}

void Grid::find_walls_of_row(int y) {
  find_walls({layout_.width(), y}, Direction::right);
  find_walls({-1, y}, Direction::left);
}

void Grid::find_walls_of_column(int x) {
  find_walls({x, layout_.height()}, Direction::down);
  find_walls({x, -1}, Direction::up);
}

// Walks one line of cells backward from its far end, noting the wall last passed.
void Grid::find_walls(Cell last, Direction direction) {
  static constexpr std::array<Cell, 4> kBack{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
  const Cell back = kBack[static_cast<int>(direction)];
  int wall = kNoWall;
  Cell cell = last;
  for (int left = (back.x != 0 ? layout_.width() : layout_.height()) + 2; left > 0;
       --left, cell = cell + back) {
    if (is(cell, kSolid | as_shape(kSolid)))
      wall = flipped(back.x != 0 ? cell.x : cell.y, direction);
    next_walls_[padded_index(cell)][static_cast<int>(direction)] = static_cast<std::int16_t>(wall);
  }
}

std::vector<std::string> Grid::rows(Terrain shown) const {
  return rows_of(layout_, [&](Cell cell) { return cells_[padded_index(cell)] & shown; });
}

std::vector<std::string> Grid::rows_without_shapes() const {
  return rows_of(layout_, [&](Cell cell) { return filling(cells_[padded_index(cell)]); });
}

}  // namespace peril
