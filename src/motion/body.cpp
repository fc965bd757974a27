#include "motion/body.h"

#include <limits>

namespace peril {
namespace {

// How far a body looks ahead when it surveys its room. Farther saves little, since most turn
// sooner.
constexpr int kSurveyCells = 6;

// `is_wall(n)` says whether the n-th line of cells across the way holds a wall.
template <class IsWall>
Fixed free_way(const Ruler& ruler, Fixed low, Fixed high, Fixed distance, IsWall is_wall) {
  if (distance > 0) {
    const int last = ruler.cell(high - 1 + distance);
    for (int line = ruler.cell(high - 1) + 1; line <= last; ++line) {
      if (is_wall(line)) return ruler.edge(line) - high;
    }
  } else if (distance < 0) {
    const int last = ruler.cell(low + distance);
    for (int line = ruler.cell(low) - 1; line >= last; --line) {
      if (is_wall(line)) return ruler.edge(line + 1) - low;
    }
  }
  return distance;
}

// The coordinate itself, and each one nearby at which a side of the box is flush with a cell's.
std::vector<Fixed> flush_coordinates(const Ruler& ruler, Fixed coordinate, Fixed half, int reach) {
  std::vector<Fixed> coordinates{coordinate};
  const std::int64_t farthest = std::int64_t{reach} * ruler.cell_size();
  for (int line = 0; line <= ruler.cells(); ++line) {
    for (const Fixed flush : {ruler.edge(line) - half, ruler.edge(line) + half}) {
      if (std::abs(flush - coordinate) <= farthest) coordinates.push_back(flush);
    }
  }
  return coordinates;
}

}  // namespace

Fixed free_way_x(const Grid& grid, const Box& box, Fixed distance) {
  const Ruler& rows = grid.frame().rows;
  return free_way(grid.frame().columns, box.low.x, box.high.x, distance, [&](int x) {
    return grid.any({{x, rows.cell(box.low.y)}, {x, rows.cell(box.high.y - 1)}}, kSolid);
  });
}

Fixed free_way_y(const Grid& grid, const Box& box, Fixed distance) {
  const Ruler& columns = grid.frame().columns;
  return free_way(grid.frame().rows, box.low.y, box.high.y, distance, [&](int y) {
    return grid.any({{columns.cell(box.low.x), y}, {columns.cell(box.high.x - 1), y}}, kSolid);
  });
}

bool Body::slide_far(const Grid& grid, Vec step) {
  const Vec wanted = position_ + step;
  position_.x += free_way_x(grid, box(), step.x);
  position_.y += free_way_y(grid, box(), step.y);
  survey(grid, {});
  return position_ == wanted;
}

bool Body::can_slide_far(const Grid& grid, Vec step) {
  survey(grid, step);
  if (room_.contains(position_ + step)) return true;
  return free_way_x(grid, box(), step.x) == step.x &&
         free_way_y(grid, Box::around(position_ + Vec{step.x, 0}, half_), step.y) == step.y;
}

// The room is the cells that the body is on, and for a step along an axis the free ones ahead.
void Body::survey(const Grid& grid, Vec step) {
  const Frame& frame = grid.frame();
  CellRange free = grid.cells_under(box());
  if (step.x == 0 || step.y == 0) {
    const Cell ahead{sign(step.x), sign(step.y)};
    Cell& front = ahead.x + ahead.y > 0 ? free.last : free.first;
    for (int i = 0; i < kSurveyCells && step != Vec{} && frame.contains(front + ahead); ++i) {
      CellRange line{free.first + ahead, free.last + ahead};
      if (ahead.x != 0) line.first.x = line.last.x = front.x + ahead.x;
      if (ahead.y != 0) line.first.y = line.last.y = front.y + ahead.y;
      if (grid.any(line, kSolid)) break;
      front = front + ahead;
    }
  }
  room_ = {frame.box(free.first).low + half_, frame.box(free.last).high - half_ + Vec{1, 1}};
}

std::optional<Vec> nearest_fit(const Grid& grid, Vec position, Vec half, int reach) {
  std::optional<Vec> nearest;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  const auto across = flush_coordinates(grid.frame().columns, position.x, half.x, reach);
  for (const Fixed y : flush_coordinates(grid.frame().rows, position.y, half.y, reach)) {
    for (const Fixed x : across) {
      const std::int64_t distance = squared_length(Vec{x, y} - position);
      if (distance < least && grid.fits(Box::around({x, y}, half))) {
        nearest = Vec{x, y};
        least = distance;
      }
    }
  }
  return nearest;
}

}  // namespace peril
