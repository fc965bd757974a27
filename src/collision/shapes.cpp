#include "collision/shapes.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "collision/door_cuts.h"
#include "core/limits.h"

namespace peril {
namespace {

// It is positive where the points run clockwise on the screen.
double signed_area(const std::vector<Vec>& points) {
  double area = 0;
  for (std::size_t i = 2; i < points.size(); ++i)
    area += static_cast<double>(cross(points[i - 1] - points[0], points[i] - points[0]));
  return area;
}

}  // namespace

// A segment misses a box if one of the axes, or its own line, separates the two.
bool Segment::crosses(const Box& box) const {
  if (std::max(from.x, to.x) <= box.low.x || std::min(from.x, to.x) >= box.high.x ||
      std::max(from.y, to.y) <= box.low.y || std::min(from.y, to.y) >= box.high.y)
    return false;
  const auto side_of = [&](Fixed x, Fixed y) { return sign(cross(to - from, Vec{x, y} - from)); };
  const auto [least, most] =
      std::minmax({side_of(box.low.x, box.low.y), side_of(box.high.x, box.low.y),
                   side_of(box.low.x, box.high.y), side_of(box.high.x, box.high.y)});
  return least < 0 && most > 0;
}

std::vector<Segment> Shape::sides() const {
  const int upward = signed_area(points) > 0 ? 1 : -1;  // A side that faces up runs this way in x.
  const bool is_line = !has_area();
  std::vector<Segment> found;
  for (std::size_t i = is_closed ? 0 : 1; i < points.size(); ++i) {
    const Segment side{points[(i + points.size() - 1) % points.size()], points[i]};
    const int across = sign(side.to.x - side.from.x);
    const bool counts =
        terrain == kOneWay ? across == upward || (is_line && across != 0) : side.from != side.to;
    if (counts) found.push_back(side);
  }
  return found;
}

bool Shape::has_area() const { return is_closed && signed_area(points) != 0; }

// Uses the even-odd rule.
bool Shape::contains(Vec point) const {
  if (!is_closed) return false;
  bool is_inside = false;
  Vec from = points.back();
  for (const Vec to : points) {
    if ((from.y > point.y) != (to.y > point.y) &&
        (cross(to - from, point - from) > 0) == (to.y > from.y))
      is_inside = !is_inside;
    from = to;
  }
  return is_inside;
}

std::vector<Cell> cells_along(const Segment& segment, const GridLayout& layout) {
  auto [left, right] = segment;
  if (left.x > right.x) std::swap(left, right);
  const auto y_at = [&](Fixed x, Fixed if_upright) {
    if (left.x == right.x) return if_upright;
    const std::int64_t along = std::clamp(x, left.x, right.x) - left.x;
    return left.y + static_cast<Fixed>(along * (right.y - left.y) / (right.x - left.x));
  };
  std::vector<Cell> cells;
  const int first = layout.columns.nearest_cell(left.x - 1);
  const int last = layout.columns.nearest_cell(right.x);
  for (int x = first; x <= last; ++x) {
    const Fixed enters = x == first ? left.y : y_at(layout.columns.edge(x), left.y);
    const Fixed leaves = x == last ? right.y : y_at(layout.columns.edge(x + 1), right.y);
    // The margin of two units covers the rounding, and a segment along the edge of a row.
    const int bottom = layout.rows.nearest_cell(std::max(enters, leaves) + 2);
    for (int y = layout.rows.nearest_cell(std::min(enters, leaves) - 2); y <= bottom; ++y)
      cells.push_back({x, y});
  }
  return cells;
}

Shapes::Shapes(const GridLayout& layout, std::vector<Shape> shapes, const std::set<int>& doors)
    : layout_(layout), shapes_(std::move(shapes)), first_part_(layout.size() + 1) {
  struct Listed {
    int cell;
    int shape;
    Segment side;
  };
  std::vector<Listed> listed;
  std::vector<Box> bounds;
  Budget cells = Budget::for_cells();
  for (int shape = 0; shape < std::ssize(shapes_); ++shape) {
    const Shape& whole = shapes_[shape];
    Box& box = bounds.emplace_back(Box{whole.points.front(), whole.points.front()});
    for (const Vec point : whole.points) box = box.joined({point, point});
    const bool is_cut = whole.terrain == kSolid && !doors.empty();
    for (const Segment& side : is_cut ? sides_outside_doors(whole, layout, doors) : whole.sides()) {
      for (const Cell cell : cells_along(side, layout)) {
        cells.spend(1);
        listed.push_back({layout.index(cell), shape, side});
      }
    }
  }
  std::ranges::stable_sort(listed, {}, &Listed::cell);
  const Listed* last = nullptr;
  for (const Listed& item : listed) {
    if (!last || last->cell != item.cell || last->shape != item.shape) {
      parts_.push_back({bounds[item.shape], shapes_[item.shape].terrain, item.shape,
                        static_cast<int>(sides_.size())});
      ++first_part_[item.cell + 1];
    }
    ++parts_.back().sides;
    sides_.push_back(item.side);
    last = &item;
  }
  std::partial_sum(first_part_.begin(), first_part_.end(), first_part_.begin());
}

}  // namespace peril
