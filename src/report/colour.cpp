#include "report/colour.h"

#include <algorithm>
#include <array>
#include <span>

#include "core/geometry.h"

namespace peril {

Colour blended(Colour from, Colour to, double share) {
  const auto mix = [&](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(rounded(a + (b - a) * share));
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

namespace {

Colour along(std::span<const std::uint32_t> stops, double level) {
  const double place = std::clamp(level, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return blended(Colour::hex(stops[below]), Colour::hex(stops[below + 1]),
                 place - static_cast<double>(below));
}

}  // namespace

Colour heat_colour(double level) {
  static constexpr std::array kStops{0xfcfdbfU, 0xfec287U, 0xfb8761U, 0xe55064U,
                                     0xb5367aU, 0x812581U, 0x4f127bU, 0x1c1044U};
  return along(kStops, level);
}

Colour change_colour(double level) {
  static constexpr std::array kStops{0x08458aU, 0x5aa7dcU, 0xffffffU, 0xf5a04aU, 0x8f3500U};
  return along(kStops, level);
}

}  // namespace peril
