#include "motion/body.h"

#include <limits>

#include "core/limits.h"

namespace peril {
namespace {

// Down an open shaft there is no wall; this is farther than any body goes in a tick.
constexpr Fixed kShaftDepth = limits::kLengthPixels * kPixel;

Way way_along_x(Fixed distance) { return distance > 0 ? Way::right : Way::left; }
Way way_along_y(Fixed distance) { return distance > 0 ? Way::down : Way::up; }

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

bool Body::slide_far(const Grid& grid, Vec step) {
  const Vec wanted = position_ + step;
  const auto free_part = [&](Fixed distance, Way way) {
    const Fixed room = survey(grid, way);
    return std::clamp(distance, -room, room);
  };
  const bool x_is_free = room_.contains({wanted.x, position_.y});
  if (step.x != 0) position_.x += x_is_free ? step.x : free_part(step.x, way_along_x(step.x));
  const bool y_is_free = room_.contains({position_.x, wanted.y});
  if (step.y != 0) position_.y += y_is_free ? step.y : free_part(step.y, way_along_y(step.y));
  return position_ == wanted;
}

bool Body::can_slide_far(const Grid& grid, Vec step) {
  if (step.x != 0 && step.y != 0) return Body(*this).slide_far(grid, step);
  return std::abs(step.x + step.y) <=
         survey(grid, step.x != 0 ? way_along_x(step.x) : way_along_y(step.y));
}

// The room is the cells that the body is on, and all the free ones ahead of them.
Fixed Body::survey(const Grid& grid, Way way) {
  const Frame& frame = grid.frame();
  const CellRange under = grid.cells_under(box());
  const Cell first = under.first;
  const Cell last = under.last;
  room_ = {frame.box(first).low + half_, frame.box(last).high - half_ + Vec{1, 1}};
  surveyed_ = way;
  int wall = way == Way::right || way == Way::down ? Grid::kNoWall : -1;
  switch (way) {
    case Way::right:
      for (int y = first.y; y <= last.y; ++y)
        wall = std::min(wall, grid.next_wall({last.x, y}, way));
      room_.high.x = frame.columns.edge(wall) - half_.x + 1;
      break;
    case Way::down:
      for (int x = first.x; x <= last.x; ++x)
        wall = std::min(wall, grid.next_wall({x, last.y}, way));
      room_.high.y = wall == Grid::kNoWall ? frame.rows.end() + kShaftDepth
                                           : frame.rows.edge(wall) - half_.y + 1;
      break;
    case Way::left:
      for (int y = first.y; y <= last.y; ++y)
        wall = std::max(wall, grid.next_wall({first.x, y}, way));
      room_.low.x = frame.columns.edge(wall + 1) + half_.x;
      break;
    case Way::up:
      for (int x = first.x; x <= last.x; ++x)
        wall = std::max(wall, grid.next_wall({x, first.y}, way));
      room_.low.y = frame.rows.edge(wall + 1) + half_.y;
      break;
  }
  return room_toward(way);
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
