#pragma once

#include <algorithm>
#include <cstdint>

#include "core/geometry.h"

namespace peril {

struct Cell {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
};

// A block of cells, both ends included. It may reach one cell outside the grid.
struct CellRange {
  Cell first;
  Cell last;
};

// One axis of a grid: where its cells start, how large and how many they are.
class GridAxis {
 public:
  GridAxis() = default;
  // Throws InputError past the limits on cells and coordinates.
  GridAxis(double origin_pixels, double cell_pixels, std::int64_t cells);

  // Whether the cell size and the coordinates are within their limits.
  static bool is_within_limits(double origin_pixels, double cell_pixels, std::int64_t cells);

  Fixed origin() const { return origin_; }
  Fixed end() const { return origin_ + extent_; }
  Fixed cell_size() const { return cell_size_; }
  int cells() const { return cells_; }
  Fixed edge(int cell) const { return origin_ + cell * cell_size_; }

  // The cells from `first` to `last`, clipped to this axis.
  GridAxis part(int first, int last) const;

  int nearest_cell(Fixed coordinate) const {
    const auto offset = static_cast<std::uint32_t>(coordinate - origin_);
    if (offset >= static_cast<std::uint32_t>(extent_)) [[unlikely]]
      return coordinate < origin_ ? 0 : cells_ - 1;
    return static_cast<int>((offset * reciprocal_) >> kReciprocalBits);
  }

  // Returns -1 before the grid, and cells() after it.
  int cell(Fixed coordinate) const {
    const auto offset = static_cast<std::uint32_t>(coordinate - origin_);
    if (offset >= static_cast<std::uint32_t>(extent_)) [[unlikely]]
      return coordinate < origin_ ? -1 : cells_;
    return static_cast<int>((offset * reciprocal_) >> kReciprocalBits);
  }

  friend bool operator==(const GridAxis&, const GridAxis&) = default;

 private:
  // Multiplying by a reciprocal replaces the division. It is exact while extent times cell size is
  // under 2^52, which the limits ensure, and 2048 cells keep the product within 64 bits.
  static constexpr unsigned kReciprocalBits = 52;

  Fixed origin_ = 0;
  Fixed cell_size_ = 1;
  Fixed extent_ = 1;
  int cells_ = 1;
  std::uint64_t reciprocal_ = 0;
};

// Where a grid lies in the world. Cells are stored row by row.
struct GridLayout {
  GridAxis columns;
  GridAxis rows;

  int width() const { return columns.cells(); }
  int height() const { return rows.cells(); }
  int size() const { return width() * height(); }
  Vec origin() const { return {columns.origin(), rows.origin()}; }
  Vec cell_size() const { return {columns.cell_size(), rows.cell_size()}; }

  bool contains(Cell cell) const {
    return cell.x >= 0 && cell.x < width() && cell.y >= 0 && cell.y < height();
  }
  int index(Cell cell) const { return cell.y * width() + cell.x; }
  Cell cell_at(int index) const { return {index % width(), index / width()}; }
  Cell nearest_cell(Vec point) const {
    return {columns.nearest_cell(point.x), rows.nearest_cell(point.y)};
  }
  int nearest_index(Vec point) const { return index(nearest_cell(point)); }
  // The cells within `reach` of `middle` along each axis, clipped to the grid.
  CellRange cells_around(Cell middle, Cell reach) const {
    return {
        {std::max(middle.x - reach.x, 0), std::max(middle.y - reach.y, 0)},
        {std::min(middle.x + reach.x, width() - 1), std::min(middle.y + reach.y, height() - 1)}};
  }
  // The cells under a box, clipped to the grid.
  CellRange nearest_cells(const Box& box) const {
    return {nearest_cell(box.low), nearest_cell(box.high - Vec{1, 1})};
  }
  template <class Visit>
  void for_each_index(const CellRange& range, const Visit& visit) const {
    for (int y = range.first.y; y <= range.last.y; ++y) {
      for (int x = range.first.x; x <= range.last.x; ++x) visit(index({x, y}));
    }
  }
  Box bounds() const { return {origin(), {columns.end(), rows.end()}}; }
  Box box(Cell cell) const {
    const Vec corner{columns.edge(cell.x), rows.edge(cell.y)};
    return {corner, corner + cell_size()};
  }

  friend bool operator==(const GridLayout&, const GridLayout&) = default;
};

// Throws InputError for a side of more cells than the limit. GridAxis checks this too, but a reader
// calls it first where it can name the line or the key.
void check_side(std::int64_t cells);

}  // namespace peril
