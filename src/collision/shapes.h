#pragma once

#include <algorithm>
#include <set>
#include <span>
#include <vector>

#include "collision/terrain.h"
#include "level/grid_layout.h"

namespace peril {

struct Segment {
  Vec from;
  Vec to;

  // Whether any of it lies inside the box. Running along a side does not count.
  bool crosses(const Box& box) const;
};

// Terrain that does not follow the cells: a polygon, or a line with no thickness.
struct Shape {
  std::vector<Vec> points;
  bool is_closed = true;
  Terrain terrain = kSolid;

  // Of a one-way polygon, only the sides that face up are returned.
  std::vector<Segment> sides() const;
  bool has_area() const;
  bool contains(Vec point) const;
};

// The cells that a segment runs through or along. What is off the map counts for the nearest cell.
std::vector<Cell> cells_along(const Segment& segment, const GridLayout& layout);

// A level's shapes, with their sides indexed by cell.
class Shapes {
 public:
  // `doors` has the indices of the cells that are cut out of the solid shapes.
  Shapes(const GridLayout& layout, std::vector<Shape> shapes, const std::set<int>& doors = {});

  std::span<const Shape> all() const { return shapes_; }

  // Calls visit(shape, sides) for each shape of that terrain whose bounds overlap the box, once for
  // each of those cells, with its sides in that cell. It stops, and returns true, once a call does.
  template <class Visit>
  bool any_near(const CellRange& cells, const Box& box, Terrain terrain, Visit visit) const {
    const auto clamped = [&](Cell cell) {
      return Cell{std::clamp(cell.x, 0, layout_.width() - 1),
                  std::clamp(cell.y, 0, layout_.height() - 1)};
    };
    const Cell first = clamped(cells.first);
    const Cell last = clamped(cells.last);
    for (int y = first.y; y <= last.y; ++y) {
      const int end = first_part_[layout_.index({last.x, y}) + 1];
      for (int i = first_part_[layout_.index({first.x, y})]; i < end; ++i) {
        const Part& part = parts_[i];
        if (part.bounds.overlaps(box) && (part.terrain & terrain) != 0 &&
            visit(shapes_[part.shape], std::span(sides_).subspan(part.first_side, part.sides)))
          return true;
      }
    }
    return false;
  }

 private:
  // The sides that one shape has in one cell.
  struct Part {
    Box bounds;  // of the whole shape
    Terrain terrain = kSolid;
    int shape = 0;
    int first_side = 0;
    int sides = 0;
  };

  GridLayout layout_;
  std::vector<Shape> shapes_;
  // These two are in the order of the cells, so that a row of cells is one stretch of each.
  std::vector<Part> parts_;
  std::vector<Segment> sides_;
  std::vector<int> first_part_;  // for each cell, and one past the last
};

}  // namespace peril
