#pragma once

#include <optional>

#include "nav/nav_graph.h"
#include "sim/obstacle_counts.h"
#include "world/world.h"

namespace peril {

// The id of the jump from that end of a floor. `side` is 0 for the left end, and 1 for the right.
ObstacleId jump_from(const NavGraph& graph, const Floor& floor, int side);
// The cell that stands for a floor in FlightKey.
int cell_of_floor(const NavGraph& graph, const Floor& floor);

// Follows the player through the air, from leaving one floor of a side view.
class FlightTracker {
 public:
  // Call this in the tick in which the player leaves its floor. Returns nothing if the player
  // left no floor.
  static std::optional<FlightTracker> begin(const NavGraph& graph, const World& world);

  // Call this after each move of the player.
  void follow(const World& world);
  bool has_landed() const { return has_landed_; }

  // The jump that the flight is a try at, if it is now past an end of its floor.
  ObstacleId jump() const;
  // The flight so far, as if it ended here in that way. It must be a try at a jump.
  FlightKey key(FlightKey::End end) const;

 private:
  FlightTracker(const NavGraph& graph, const Floor& floor) : graph_(&graph), floor_(&floor) {}

  std::optional<int> side() const;

  const NavGraph* graph_;
  const Floor* floor_;
  std::array<Vec, 2> ends_;  // A platform's ends are where they were at the take-off.
  Fixed takeoff_x_ = 0;
  Vec position_;
  int cell_ = 0;
  bool has_jumped_ = false;
  bool runs_ = false;
  bool hit_ceiling_ = false;
  bool has_landed_ = false;
};

}  // namespace peril
