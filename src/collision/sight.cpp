#include "collision/sight.h"

namespace peril {
namespace {

// A ray's progress through the cells of one axis, in a grid traversal (DDA).
struct RayAxis {
  RayAxis(const GridAxis& axis, Fixed from, Fixed to)
      : cell(axis.cell(from)),
        last(axis.cell(to)),
        step(sign(last - cell)),
        span(std::abs(std::int64_t{to} - from)),
        size(axis.cell_size()),
        to_edge(std::abs(std::int64_t{axis.edge(step > 0 ? cell + 1 : cell)} - from)) {}

  bool done() const { return cell == last; }
  double fraction() const { return static_cast<double>(to_edge) / static_cast<double>(span); }
  void cross() {
    cell += step;
    to_edge += size;
  }

  int cell;
  int last;
  int step;
  std::int64_t span;
  std::int64_t size;
  std::int64_t to_edge;
};

// The share of the way along `line` at which it meets `side`. Their ends count.
std::optional<double> meeting_of(const Segment& line, const Segment& side) {
  const Vec along = side.to - side.from;
  const std::int64_t divisor = cross(line.to - line.from, along);
  const std::int64_t on_line = cross(side.from - line.from, along) * sign(divisor);
  const std::int64_t on_side = cross(side.from - line.from, line.to - line.from) * sign(divisor);
  if (divisor == 0 || std::min(on_line, on_side) < 0 ||
      std::max(on_line, on_side) > std::abs(divisor))
    return std::nullopt;
  return static_cast<double>(on_line) / static_cast<double>(std::abs(divisor));
}

// Calls visit(cell) for the first cell and for each that the line enters, up to the first wall.
template <class Visit>
std::optional<double> first_wall_cell(const Grid& grid, Vec from, Vec to, Visit visit) {
  RayAxis x(grid.layout().columns, from.x, to.x);
  RayAxis y(grid.layout().rows, from.y, to.y);
  for (visit({x.cell, y.cell}); !x.done() || !y.done(); visit({x.cell, y.cell})) {
    // This is negative if the line meets the next column first. Integers make a tie exact.
    std::int64_t lead = x.to_edge * y.span - y.to_edge * x.span;
    if (x.done() || y.done()) lead = x.done() ? 1 : -1;
    const RayAxis before = lead <= 0 ? x : y;
    const bool is_seam = lead == 0 && grid.blocks_sight({x.cell + x.step, y.cell}) &&
                         grid.blocks_sight({x.cell, y.cell + y.step});
    if (lead <= 0) x.cross();
    if (lead >= 0) y.cross();
    if (is_seam || grid.blocks_sight({x.cell, y.cell})) return before.fraction();
  }
  return std::nullopt;
}

std::optional<double> first_wall_among_shapes(const Grid& grid, const Segment& line) {
  std::optional<double> first;
  const auto keep = [&](std::optional<double> share) {
    if (share && (!first || *share < *first)) first = share;
  };
  const Box bounds = Box{line.from, line.from}.joined({line.to, line.to}).grown({1, 1});
  keep(first_wall_cell(grid, line.from, line.to, [&](Cell cell) {
    if (!grid.is(cell, as_shape(kSolid) | kPit)) return;
    grid.for_each_side_near({cell, cell}, bounds, kSolid,
                            [&](const Segment& side, Terrain) { keep(meeting_of(line, side)); });
  }));
  for (const auto& [box, terrain] : grid.platforms()) {
    const std::array corners{box.low, Vec{box.high.x, box.low.y}, box.high,
                             Vec{box.low.x, box.high.y}};
    for (std::size_t i = 0; i < corners.size() && terrain == kSolid; ++i)
      keep(meeting_of(line, {corners[i], corners[(i + 1) % corners.size()]}));
  }
  return first;
}

}  // namespace

std::optional<double> first_wall(const Grid& grid, Vec from, Vec to) {
  if (!grid.is_plain()) return first_wall_among_shapes(grid, {from, to});
  return first_wall_cell(grid, from, to, [](Cell /*cell*/) {});
}

}  // namespace peril
