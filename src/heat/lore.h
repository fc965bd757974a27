#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "heat/heat.h"
#include "heat/lure.h"

namespace peril {

// What a heat file says of a cell.
enum class Sign : std::uint8_t {
  traffic,  // The player passed.
  deaths,   // The player died.
  posts,    // A killer stood here.
  losses,   // An enemy died.
};
constexpr int kSigns = 4;

// The places where the player comes into the world, and the ground that enemies leave free there.
struct Sanctuary {
  std::vector<Vec> starts;
  std::vector<Vec> checkpoints;
  Fixed radius = 0;
};

// A heat file as the enemies read it.
class Lore {
 public:
  // `heat` has the grid's frame, and may lack any layer. The grid has every door open.
  Lore(const Heat& heat, const Grid& grid, Sanctuary sanctuary);

  const Frame& frame() const { return frame_; }
  // Whether it tells of no place, outside the sanctuary, where the player has been.
  bool is_blank() const { return is_blank_; }

  // As a share of the highest outside the sanctuary. Posts and losses have one scale.
  Share at(Sign sign, int cell) const { return signs_[static_cast<int>(sign)][cell]; }
  const Lure& lure() const { return lure_; }

  const Sanctuary& sanctuary() const { return sanctuary_; }
  bool is_sanctuary(int cell) const { return is_sanctuary_[cell]; }
  // Whether the player, on the way from the start, comes to one cell before another.
  bool comes_before(int cell, int other) const { return steps_[cell] < steps_[other]; }

 private:
  void mark_sanctuary(const Grid& grid);
  std::int64_t peak_of(const Counts& counts) const;

  Frame frame_;
  Sanctuary sanctuary_;
  std::vector<bool> is_sanctuary_;
  std::vector<int> steps_;
  std::array<std::vector<Share>, kSigns> signs_;
  Lure lure_;
  bool is_blank_ = true;
};

// The layer that best tells where the player passes. Where time is unknown, that is the deaths.
const Counts& traffic_of(const Heat& heat);

// How much a player who learns fears each cell: the deaths near it, as a share of the most. Empty
// where there were none.
std::vector<Share> dread_of(const Counts& deaths, const Grid& grid);

}  // namespace peril
