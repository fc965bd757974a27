#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

namespace peril {

// A length or a coordinate in thousandths of a pixel. Integers give the same bits on every machine,
// and this unit keeps decimals such as 348.4 exact.
using Fixed = std::int32_t;
constexpr Fixed kPixel = 1000;

// Thousandths of a degree, clockwise on the screen from the right.
using Angle = std::int32_t;
constexpr Angle kDegree = 1000;
constexpr Angle kQuarterTurn = 90 * kDegree;
constexpr Angle kHalfTurn = 180 * kDegree;
constexpr Angle kFullTurn = 360 * kDegree;

// A fraction or a chance, in millionths.
using Fraction = std::int32_t;
constexpr Fraction kWhole = 1'000'000;

using Tick = std::int32_t;

struct Vec {
  Fixed x = 0;
  Fixed y = 0;

  friend constexpr bool operator==(Vec, Vec) = default;
  friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
};

// A box includes `low` and excludes `high`, so boxes that only share an edge do not overlap.
struct Box {
  Vec low;
  Vec high;

  static constexpr Box around(Vec centre, Vec half) { return {centre - half, centre + half}; }
  constexpr Vec centre() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2}; }
  constexpr Box grown(Vec by) const { return {low - by, high + by}; }
  constexpr Box moved(Vec by) const { return {low + by, high + by}; }
  constexpr Box joined(const Box& other) const {
    return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
            {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
  }
  constexpr Vec nearest_to(Vec point) const {
    return {std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)};
  }
  constexpr bool contains(Vec point) const {
    return point.x >= low.x && point.x < high.x && point.y >= low.y && point.y < high.y;
  }
  constexpr bool overlaps(const Box& other) const {
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y &&
           other.low.y < high.y;
  }
};

// The least box that holds them all. There must be at least one.
template <class Boxes>
constexpr Box bounds_of(const Boxes& boxes) {
  Box bounds = boxes.front();
  for (const Box& box : boxes) bounds = bounds.joined(box);
  return bounds;
}

// A direction as a vector of length 2^30. The zero vector means no direction.
struct Heading {
  static constexpr int kBits = 30;
  static constexpr std::int32_t kUnit = 1 << kBits;
  std::int32_t x = 0;
  std::int32_t y = 0;

  constexpr Vec times(Fixed length) const {
    constexpr std::int64_t kHalf = std::int64_t{1} << (kBits - 1);
    return {static_cast<Fixed>((std::int64_t{x} * length + kHalf) >> kBits),
            static_cast<Fixed>((std::int64_t{y} * length + kHalf) >> kBits)};
  }
};

constexpr std::int64_t squared(std::int64_t value) { return value * value; }
constexpr std::int64_t squared_length(Vec v) { return squared(v.x) + squared(v.y); }
constexpr std::int64_t dot(Vec a, Vec b) {
  return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y;
}
constexpr std::int64_t cross(Vec a, Vec b) {
  return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x;
}
// That share of a length, rounded toward zero.
constexpr Fixed scaled(Fixed length, Fraction share) {
  return static_cast<Fixed>(std::int64_t{length} * share / kWhole);
}
constexpr int sign(std::int64_t value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

// Rounds to the nearest integer, with halves away from zero.
constexpr std::int32_t rounded(double value) {
  // This is copysign(0.5, value). A branch on the sign would be mispredicted half of the time.
  const std::uint64_t half =
      std::bit_cast<std::uint64_t>(0.5) |
      (std::bit_cast<std::uint64_t>(value) & std::bit_cast<std::uint64_t>(-0.0));
  return static_cast<std::int32_t>(value + std::bit_cast<double>(half));
}

constexpr double to_pixels(Fixed length) { return static_cast<double>(length) / kPixel; }
constexpr int whole_pixels(Fixed length) { return rounded(to_pixels(length)); }
constexpr Fixed from_pixels(double pixels) { return rounded(pixels * kPixel); }

// Wraps an angle into [0, 360) degrees.
constexpr Angle wrapped(Angle angle) {
  const Angle rest = angle % kFullTurn;
  return rest + (rest < 0 ? kFullTurn : 0);
}

// The shorter turn from one angle to another, in [-180, 180) degrees.
constexpr Angle turn_between(Angle from, Angle to) {
  return wrapped(to - from + kHalfTurn) - kHalfTurn;
}

Fixed length(Vec v);
Angle oblique_angle_of(Vec v);
Heading oblique_heading_of(Vec v);
Heading oblique_heading_of(Angle angle);

constexpr std::array<Heading, 4> kRightAngles{
    {{Heading::kUnit, 0}, {0, Heading::kUnit}, {-Heading::kUnit, 0}, {0, -Heading::kUnit}}};

// Most directions lie along an axis, so these three answer for those inline.
inline Angle angle_of(Vec v) {
  if (v.y == 0) return v.x < 0 ? kHalfTurn : 0;
  if (v.x == 0) return v.y > 0 ? kQuarterTurn : kHalfTurn + kQuarterTurn;
  return oblique_angle_of(v);
}
inline Heading heading_of(Vec v) {
  if (v.x != 0 && v.y != 0) return oblique_heading_of(v);
  return {sign(v.x) * Heading::kUnit, sign(v.y) * Heading::kUnit};
}
inline Heading heading_of(Angle angle) {
  if (angle % kQuarterTurn != 0) return oblique_heading_of(angle);
  return kRightAngles[static_cast<unsigned>(angle / kQuarterTurn) % kRightAngles.size()];
}

}  // namespace peril
