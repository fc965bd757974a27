#include "world/reach.h"

#include <cmath>

#include "nav/sight.h"

namespace peril {

Vec gap_between(const Box& a, const Box& b) {
  return {std::max({0, a.low.x - b.high.x, b.low.x - a.high.x}),
          std::max({0, a.low.y - b.high.y, b.low.y - a.high.y})};
}

bool is_within_arc(Vec from, Angle facing, Angle arc, Vec to) {
  return arc >= kFullTurn || from == to ||
         2 * std::abs(turn_between(facing, angle_of(to - from))) <= arc;
}

bool is_in_reach(const Grid& grid, const Box& attacker, const Box& victim, Fixed reach) {
  return squared_length(gap_between(attacker, victim)) <= squared(reach) &&
         line_is_clear(grid, attacker.centre(), victim.centre());
}

// Two rectangles overlap unless one of their four axes separates them.
bool beam_overlaps(Vec origin, Heading heading, Fixed length, Fixed width, const Box& box) {
  const double cosine = std::ldexp(heading.x, -Heading::kBits);
  const double sine = std::ldexp(heading.y, -Heading::kBits);
  const double along = length / 2.0;
  const double aside = width / 2.0;
  const double half_x = (box.high.x - box.low.x) / 2.0;
  const double half_y = (box.high.y - box.low.y) / 2.0;
  const double x = box.low.x + half_x - (origin.x + cosine * along);
  const double y = box.low.y + half_y - (origin.y + sine * along);
  const double c = std::abs(cosine);
  const double s = std::abs(sine);
  return std::abs(x) < half_x + c * along + s * aside &&
         std::abs(y) < half_y + s * along + c * aside &&
         std::abs(x * cosine + y * sine) < along + c * half_x + s * half_y &&
         std::abs(y * cosine - x * sine) < aside + s * half_x + c * half_y;
}

bool has_met(const Actor& projectile, const Box& box) {
  const Body& body = projectile.body;
  if (body.box().overlaps(box)) return true;
  const Vec moved = projectile.velocity;
  const Box grown{box.low - body.half(), box.high + body.half()};
  const Vec size = grown.high - grown.low;
  if (2 * std::abs(moved.x) < size.x && 2 * std::abs(moved.y) < size.y) return false;
  return beam_overlaps(body.position() - moved, heading_of(moved), length(moved), 0, grown);
}

}  // namespace peril
