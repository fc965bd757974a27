#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/flight_tracker.h"
#include "sim/obstacle_map.h"
#include "sim/scenario.h"

namespace peril {

// Follows the player through an episode, and counts the tries at each obstacle and how they end.
class TryCounter {
 public:
  // The scenario must have an ObstacleMap. Both arguments must outlive this.
  TryCounter(const Scenario& scenario, ObstacleCounts& counts);

  void begin(std::int64_t episode);
  void finish();

  // The player was in that cell from one tick to the other.
  void visit(int cell, Tick first, Tick last);
  // Looks for enemies near the player.
  void survey(const World& world);
  // Call this after each move of the player in a side view.
  void follow_flight(const World& world);

  // Call these two after visit() has had the present cell.
  void count_hit(const World& world, const Hit& hit);
  void count_sighting(const World& world, const Actor& viewer);

 private:
  using Row = TryCounts::Row TryCounts::*;

  // The latest try at one obstacle.
  struct Try {
    ObstacleId id;
    std::int64_t life = -1;
    Tick last = 0;
    std::array<bool, kTryRows.size()> is_counted{};  // by row
  };

  Try& touch(int index, Tick first, Tick last);
  void count_once(Try& attempt, Row row);
  int source_of(const Hit& hit, int cell) const;
  HarmKey count_outcome(int source, int cell, Tick tick, std::span<const Row> rows);
  void end_flight(FlightKey::End end);

  const Scenario* scenario_;
  const ObstacleMap* map_;
  ObstacleCounts* counts_;
  Tick try_gap_;
  std::vector<Try> tries_;         // One for each area, and then for each placed enemy.
  std::vector<int> try_of_enemy_;  // by name

  std::int64_t episode_ = 0;
  std::int64_t life_ = 0;  // It goes on rising from one episode to the next.
  int stretch_ = kNowhere;
  bool is_in_air_ = false;
  std::optional<FlightTracker> flight_;
  Try jump_;
};

}  // namespace peril
