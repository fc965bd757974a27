#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/danger.h"
#include "files/json/value.h"

namespace peril {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  static constexpr Colour hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb)};
  }
  std::string css() const;  // "#rrggbb"
  friend constexpr bool operator==(Colour, Colour) = default;
};

constexpr Colour kWhite = Colour::hex(0xffffff);
constexpr Colour kTextColour = Colour::hex(0x1c2330);
constexpr Colour kFaintTextColour = Colour::hex(0x566070);

// None of the map's colours is near a colour of the heat scale.
constexpr Colour kWallColour = Colour::hex(0x66788a);
constexpr Colour kFloorColour = Colour::hex(0xf4f6f8);
constexpr Colour kPitColour = Colour::hex(0xa9cfe8);
constexpr Colour kHazardColour = Colour::hex(0x12805c);
constexpr Colour kPlayerColour = Colour::hex(0x00b0f0);
constexpr Colour kPropColour = Colour::hex(0x1558d6);
constexpr Colour kGoalColour = Colour::hex(0x2fc42f);
// A hatch means too little play: over the floor where there was none, and else over the cell's
// colour.
constexpr Colour kHatchColour = Colour::hex(0xc3cbd4);
constexpr double kWallOpacityOverArt = 0.6;

// Returns the Palette of web/types.d.ts, so that a page's script draws with these same colours.
Value palette_data();

Colour blended(Colour from, Colour to, double fraction);

// The heat scale runs from pale at level 0 to dark at level 1.
Colour heat_colour(double level);

// Maps a surface's values onto the colour scale.
struct ColourScale {
  double top = 0;           // The value at the scale's dark end, or 0 if every value is 0.
  bool is_clipped = false;  // Some values lie above `top`.
  bool is_change = false;   // The values are log2 ratios, on a diverging scale around 0.

  explicit ColourScale(const Surface& surface, bool of_change = false);

  // Returns a value's position on the scale, from 0 to 1. Heat is scaled by its square root, since
  // a few cells near the start often hold most of a map's total.
  double level(double value) const;
  Colour colour_at(double level) const;
  // Returns the opacity with which a value is drawn over art, which shows best where little
  // happens.
  double opacity(double value) const;
  // Returns round values to label, spread along the scale.
  std::vector<double> ticks() const;
  std::string label(double value) const;
};

}  // namespace peril
