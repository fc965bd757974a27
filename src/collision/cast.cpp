#include "collision/cast.h"

#include <utility>

#include "core/assert.h"

namespace peril {
namespace {

// Turns the world so that the sweep goes toward +x. One set of tests then serves all directions.
Vec turned(Vec point, Direction direction) {
  switch (direction) {
    case Direction::right: return point;
    case Direction::down: return {point.y, point.x};
    case Direction::left: return {-point.x, point.y};
    default: return {-point.y, point.x};
  }
}

Box turned(const Box& box, Direction direction) {
  const Vec a = turned(box.low, direction);
  const Vec b = turned(box.high, direction);
  return Box{a, a}.joined({b, b});
}

std::int64_t floor_of(std::int64_t dividend, std::int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

class Sweep {
 public:
  Sweep(const Box& box, Direction direction, Fixed distance)
      : box_(turned(box, direction)), direction_(direction), contact_{distance} {}

  const Contact& contact() const { return contact_; }

  void meet(const Box& obstacle) {
    const Box other = turned(obstacle, direction_);
    if (other.low.y < box_.high.y && other.high.y > box_.low.y) stop_at(other.low.x, std::nullopt);
  }

  void meet(const Segment& segment, Terrain terrain) {
    Vec top = turned(segment.from, direction_);
    Vec bottom = turned(segment.to, direction_);
    if (top.y > bottom.y) std::swap(top, bottom);
    if (bottom.y <= box_.low.y || top.y >= box_.high.y) return;
    // The nearest point is where the segment's nearer end is clipped to the path of the box.
    const bool is_top_nearer = top.x < bottom.x;
    const Fixed y = is_top_nearer ? box_.low.y : box_.high.y;
    const bool is_on_slope = top.x != bottom.x && top.y <= y && y <= bottom.y;
    // Sideways, a one-way floor stops only the feet of a body that walks up it.
    if (terrain == kOneWay && !is_vertical() && (is_top_nearer || !is_on_slope)) return;
    if (!is_on_slope) return stop_at(std::min(top.x, bottom.x), std::nullopt);
    const std::int64_t run = (std::int64_t{y} - top.y) * (std::int64_t{bottom.x} - top.x);
    stop_at(static_cast<Fixed>(top.x + floor_of(run, std::int64_t{bottom.y} - top.y)), segment);
  }

 private:
  bool is_vertical() const { return direction_ == Direction::down || direction_ == Direction::up; }

  // Of two contacts at one distance, a falling body rests on the flat one and a walker takes the
  // slope.
  void stop_at(Fixed x, const std::optional<Segment>& slope) {
    const std::int64_t distance = std::int64_t{x} - box_.high.x;
    if (distance < 0 || distance > contact_.distance) return;
    if (distance < contact_.distance || slope.has_value() != is_vertical())
      contact_ = {static_cast<Fixed>(distance), slope};
  }

  Box box_;
  Direction direction_;
  Contact contact_;
};

// Returns the ground that the front of the box passes over, with a margin at both ends for
// rounding.
Box path_ahead(Box box, Direction direction, Fixed distance) {
  constexpr Fixed kMargin = 2;
  const auto [low, high] = box;
  switch (direction) {
    case Direction::right:
      return {{high.x - kMargin, low.y}, {high.x + distance + kMargin, high.y}};
    case Direction::down: return {{low.x, high.y - kMargin}, {high.x, high.y + distance + kMargin}};
    case Direction::left: return {{low.x - distance - kMargin, low.y}, {low.x + kMargin, high.y}};
    default: return {{low.x, low.y - distance - kMargin}, {high.x, low.y + kMargin}};
  }
}

// Scans the lines of cells ahead of the box, and returns the distance to the first with a wall.
Fixed distance_to_cells(const Grid& grid, const Box& box, Direction direction, Fixed distance) {
  const GridLayout& layout = grid.layout();
  const bool is_along_x = direction == Direction::right || direction == Direction::left;
  const bool is_forward = direction == Direction::right || direction == Direction::down;
  const GridAxis& axis = is_along_x ? layout.columns : layout.rows;
  const auto along = [&](auto pair) { return is_along_x ? pair.x : pair.y; };
  const auto [first, last] = grid.cells_under(box);
  const int step = is_forward ? 1 : -1;
  for (int line = along(is_forward ? last : first) + step; line >= -1 && line <= axis.cells();
       line += step) {
    const Fixed gap =
        is_forward ? axis.edge(line) - along(box.high) : along(box.low) - axis.edge(line + 1);
    if (gap >= distance) break;
    if (grid.any_filled(is_along_x ? CellRange{{line, first.y}, {line, last.y}}
                                   : CellRange{{first.x, line}, {last.x, line}},
                        kSolid))
      return gap;
  }
  if (direction != Direction::up) return distance;
  return std::clamp(box.low.y - (axis.origin() - kSkyHeight), 0, distance);
}

[[gnu::always_inline]] inline Contact cast_toward(const Grid& grid, const Box& box,
                                                  Direction direction, Fixed distance,
                                                  bool meets_floors) {
  const Fixed free = distance_to_cells(grid, box, direction, distance);
  // The sweep looks one unit further, so that a slope that ends at a wall's corner is met.
  Sweep sweep(box, direction, free + 1);
  const Terrain blocking = meets_floors && direction != Direction::up ? kSolid | kOneWay : kSolid;
  const Box path = path_ahead(box, direction, free + 1);
  grid.for_each_side_near(grid.cells_under(path), path, blocking,
                          [&](const Segment& side, Terrain terrain) { sweep.meet(side, terrain); });
  for (const auto& [obstacle, terrain] : grid.platforms()) {
    if ((terrain & (direction == Direction::down ? blocking : kSolid)) != 0) sweep.meet(obstacle);
  }
  const bool rests_on_cell = free < distance && direction == Direction::down;
  return sweep.contact().distance < free + (rests_on_cell ? 0 : 1) ? sweep.contact()
                                                                   : Contact{free};
}

}  // namespace

// Each direction gets a copy of the code, in which the turning of the world costs nothing.
[[gnu::flatten]] Contact cast(const Grid& grid, const Box& box, Direction direction, Fixed distance,
                              bool meets_floors) {
  PERIL_ASSERT(distance >= 0);
  using enum Direction;
  switch (direction) {
    case right: return cast_toward(grid, box, right, distance, meets_floors);
    case down: return cast_toward(grid, box, down, distance, meets_floors);
    case left: return cast_toward(grid, box, left, distance, meets_floors);
    default: return cast_toward(grid, box, up, distance, meets_floors);
  }
}

}  // namespace peril
