#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "collision/grid.h"
#include "level/level.h"

namespace peril {

// Maps a layout's pixels to the user's coordinates. An outside log may be in metres or millimetres,
// so its cells lie on a stand-in layout. For a run the mapping is the identity.
struct Units {
  Point origin;
  Point scale{1, 1};

  Point outside(Point pixels) const {
    return {origin.x + scale.x * pixels.x, origin.y + scale.y * pixels.y};
  }
  Point outside(Vec position) const {
    return outside(Point{to_pixels(position.x), to_pixels(position.y)});
  }
  // Converts user coordinates to a position, clamped to the limit on coordinates.
  Vec inside(Point point) const;

  friend bool operator==(const Units&, const Units&) = default;
};

// A count for each cell, row by row. A layer that was not recorded is empty.
using Counts = std::vector<std::int64_t>;

// Counts of events for each cell. They are integers, so merging gives the same result in any order.
struct Heat {
  Heat() = default;
  // Sets every layer to zero.
  Heat(const Grid& grid, int ticks_per_second);

  // `other` must have the same layout and layers.
  void merge(const Heat& other);

  GridLayout layout;
  Units units;
  int tick_rate = 0;               // ticks a second
  std::vector<std::string> walls;  // Rows of '#' and '.', for detecting edits to the level.

  Counts player_deaths;
  Counts killer_positions;  // Where the player's killers stood.
  Counts player_ticks;
  Counts exposed_ticks;  // The player's ticks outside grace, and while the bot was not stuck.
  Counts player_damage;
  Counts enemy_deaths;
  Counts enemy_ticks;
  Counts stuck_ticks;
  Counts player_spotted;  // Where the player stood as a foe caught sight of it.

  friend bool operator==(const Heat&, const Heat&) = default;
};

struct HeatLayer {
  std::string_view name;
  Counts Heat::* counts;
  bool is_optional = false;  // A file leaves it out if it is all zeros.
};

constexpr std::array<HeatLayer, 9> kHeatLayers{{
    {"player_deaths", &Heat::player_deaths},
    {"killer_positions", &Heat::killer_positions},
    {"player_ticks", &Heat::player_ticks},
    {"exposed_ticks", &Heat::exposed_ticks},
    {"player_damage", &Heat::player_damage},
    {"enemy_deaths", &Heat::enemy_deaths},
    {"enemy_ticks", &Heat::enemy_ticks},
    {"stuck_ticks", &Heat::stuck_ticks, true},
    {"player_spotted", &Heat::player_spotted, true},
}};

// Adds `more` to `sum`, item by item.
void add_counts(Counts& sum, const Counts& more);

// Adds one for each of `ticks` positions: `last`, and those before it in steps of `step`. The step
// must be along one axis, or zero. The cost is one addition for each cell, not for each tick.
void count_trail(Counts& counts, const GridLayout& layout, Vec last, Vec step, Tick ticks);

}  // namespace peril
