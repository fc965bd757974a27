#include "level/grid.h"

namespace peril {

Grid::Grid(const Frame& frame)
    : frame_(frame),
      cells_(static_cast<std::size_t>(frame.width() + 2) * (frame.height() + 2), kSolid) {
  for (int y = 0; y < frame.height(); ++y) {
    std::fill_n(&cells_[padded_index({0, y})], frame.width(), 0);
  }
}

void Grid::add(Cell cell, Terrain terrain) {
  cells_[padded_index(cell)] |= terrain;
  present_ |= terrain;
}

void Grid::open_bottom() {
  std::fill_n(&cells_[padded_index({0, frame_.height()})], frame_.width(), 0);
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
