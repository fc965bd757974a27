#include "level/grid.h"

namespace peril {

Grid::Grid(const Frame& frame, const std::vector<Terrain>& terrain, bool open_below)
    : frame_(frame),
      cells_(static_cast<std::size_t>(frame.width() + 2) * (frame.height() + 2), kSolid),
      next_walls_(cells_.size()) {
  for (int index = 0; index < frame.size(); ++index) {
    cells_[padded_index(frame.cell_at(index))] = terrain[index];
    present_ |= terrain[index];
  }
  if (open_below) std::fill_n(&cells_[padded_index({0, frame.height()})], frame.width(), 0);
  for (int y = -1; y <= frame.height(); ++y) find_walls_of_row(y);
  for (int x = -1; x <= frame.width(); ++x) find_walls_of_column(x);
}

void Grid::set(Cell cell, int terrain) {
  present_ |= cells_[padded_index(cell)] = static_cast<Terrain>(terrain);
  find_walls_of_row(cell.y);
  find_walls_of_column(cell.x);
}

int Grid::stored_wall_within(CellRange block, Way way) const {
  const auto [first, last] = block;
  int wall = kNoWall;
  for (int x = first.x + 1; x < last.x; ++x)
    wall = std::min(wall, stored_wall(Cell{x, first.y}, way));
  for (int y = first.y + 1; y < last.y; ++y)
    wall = std::min(wall, stored_wall(Cell{first.x, y}, way));
  return wall;
}

void Grid::find_walls_of_row(int y) {
  find_walls({frame_.width(), y}, Way::right);
  find_walls({-1, y}, Way::left);
}

void Grid::find_walls_of_column(int x) {
  find_walls({x, frame_.height()}, Way::down);
  find_walls({x, -1}, Way::up);
}

// Walks one line of cells backward from its far end, noting the wall last passed.
void Grid::find_walls(Cell last, Way way) {
  static constexpr std::array<Cell, 4> kBack{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
  const Cell back = kBack[static_cast<int>(way)];
  int wall = kNoWall;
  Cell cell = last;
  for (int left = (back.x != 0 ? frame_.width() : frame_.height()) + 2; left > 0;
       --left, cell = cell + back) {
    if (is(cell, kSolid)) wall = back.x != 0 ? cell.x : cell.y;
    next_walls_[padded_index(cell)][static_cast<int>(way)] =
        static_cast<std::int16_t>(flipped(wall, way));
  }
}

std::vector<std::string> Grid::rows(Terrain shown) const {
  std::vector<std::string> text(frame_.height(), std::string(frame_.width(), '.'));
  for (int index = 0; index < frame_.size(); ++index) {
    const Cell cell = frame_.cell_at(index);
    const auto* kind = std::ranges::find_if(
        kTerrainKinds, [&](const TerrainKind& k) { return is(cell, k.terrain & shown); });
    if (kind != kTerrainKinds.end()) text[cell.y][cell.x] = kind->sign;
  }
  return text;
}

}  // namespace peril
