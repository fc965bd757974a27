#include "report/colour.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "core/geometry.h"
#include "core/text.h"

namespace peril {
namespace {

// This is the magma scale of Smith and van der Walt (CC0), reversed. Its even steps of lightness
// also read in grey and with colour blindness.
constexpr std::array kHeatStops{0xfcfdbfU, 0xfec287U, 0xfb8761U, 0xe55064U,
                                0xb5367aU, 0x812581U, 0x4f127bU, 0x1c1044U};
// The change scale runs from blue through white to orange, which stay apart with colour blindness.
constexpr std::array kChangeStops{0x08458aU, 0x5aa7dcU, 0xffffffU, 0xf5a04aU, 0x8f3500U};

// The darkest colour starts at this quantile, so that one extreme cell does not wash out the rest.
constexpr double kTopQuantile = 0.99;
constexpr double kWidestChange = 3;  // doublings
constexpr double kFaintestOverArt = 0.3;
constexpr double kStrongestOverArt = 0.95;

Colour sample_gradient(std::span<const std::uint32_t> stops, double level) {
  const double position = std::clamp(level, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
  return blended(Colour::hex(stops[below]), Colour::hex(stops[below + 1]),
                 position - static_cast<double>(below));
}

}  // namespace

std::string Colour::css() const { return fmt::format("#{:02x}{:02x}{:02x}", red, green, blue); }

Value palette_data() {
  return Value::object({{"text", kTextColour.css()},
                        {"wall", kWallColour.css()},
                        {"floor", kFloorColour.css()},
                        {"pit", kPitColour.css()},
                        {"hazard", kHazardColour.css()},
                        {"player", kPlayerColour.css()},
                        {"prop", kPropColour.css()},
                        {"goal", kGoalColour.css()},
                        {"hatch", kHatchColour.css()},
                        {"heatStops", Value::list_of(kHeatStops)},
                        {"changeStops", Value::list_of(kChangeStops)},
                        {"topQuantile", kTopQuantile},
                        {"widestChange", kWidestChange},
                        {"opacityOverArt", Value::list({kFaintestOverArt, kStrongestOverArt})},
                        {"wallOpacityOverArt", kWallOpacityOverArt}});
}

Colour blended(Colour from, Colour to, double fraction) {
  const auto mix = [&](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(rounded(a + (b - a) * fraction));
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

Colour heat_colour(double level) { return sample_gradient(kHeatStops, level); }

ColourScale::ColourScale(const Surface& surface, bool of_change)
    : top(of_change ? kWidestChange : 0), is_change(of_change) {
  if (is_change) return;
  std::vector<double> values = surface.values;
  // Cells with thin evidence do not set the scale, unless no other cell has a value.
  for (std::size_t cell = 0; cell < surface.evidence.size(); ++cell) {
    if (surface.evidence[cell] == Surface::Evidence::thin) values[cell] = 0;
  }
  if (std::ranges::count(values, 0.0) == std::ssize(values)) values = surface.values;
  std::erase(values, 0.0);
  if (values.empty()) return;
  std::ranges::sort(values);
  top = values[static_cast<std::size_t>(kTopQuantile * static_cast<double>(values.size()))];
  is_clipped = values.back() > top;
}

Colour ColourScale::colour_at(double level) const {
  return is_change ? sample_gradient(kChangeStops, level) : heat_colour(level);
}

double ColourScale::opacity(double value) const {
  if (is_change) return value == 0 ? kFaintestOverArt : kStrongestOverArt;
  return std::lerp(kFaintestOverArt, kStrongestOverArt, std::min(1.0, 2 * level(value)));
}

std::string ColourScale::label(double value) const {
  if (is_change) return (value < 0 ? "÷" : "×") + significant(std::exp2(std::abs(value)), 2);
  return value >= 1000 ? grouped(std::llround(value)) : significant(value, 3);
}

double ColourScale::level(double value) const {
  if (is_change) return (1 + std::clamp(value / top, -1.0, 1.0)) / 2;
  return top > 0 ? std::sqrt(std::min(1.0, value / top)) : 0;
}

std::vector<double> ColourScale::ticks() const {
  if (is_change) return {-top, -1, 0, 1, top};
  std::vector<double> ticks{0};
  if (top == 0) return ticks;
  for (const double position : {0.24, 0.47, 0.7}) {
    const double value = top * position * position;
    const double power = std::pow(10, std::floor(std::log10(value)));
    ticks.push_back(std::round(value / power) * power);
  }
  ticks.push_back(top);
  return ticks;
}

}  // namespace peril
