#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/obstacles.h"
#include "heat/influence_map.h"
#include "learn/evaluator.h"
#include "learn/suggest/locks.h"

namespace peril {

// What a run of the level showed, from which changes are proposed.
struct LevelSurvey {
  // The scenario and the locks must outlive this.
  LevelSurvey(const LoadedScenario& level, const Locks& locked, Evaluator::Survey run,
              bool makes_easier);

  const Scenario& scenario() const { return loaded->scenario; }
  const Grid& grid() const { return scenario().world_def.grid; }
  const GridLayout& layout() const { return grid().layout(); }
  bool is_side_view() const { return scenario().world_def.is_side_view; }
  Vec centre_of(Cell cell) const { return layout().box(cell).centre(); }

  // These three return a share of the toll of all obstacles. An area's is that of its pits and
  // hazards alone. An enemy or an area that holds players up has a share for that too.
  double toll_of(const Obstacle& obstacle) const { return obstacle.toll / all_toll_; }
  double toll_of(const Enemy& enemy) const;
  double toll_in(const Box& area) const;
  // Returns the player's time in a cell, as a share of the most in any away from the start.
  double traffic_at(Cell cell) const;

  // Whether the cell is on the map, and has no terrain, no thing and no start in it.
  bool is_empty(Cell cell) const;
  // Whether a thing could be put there: it is empty and, in a side view, on a floor.
  bool is_free_ground(Cell cell) const;

  const LoadedScenario* loaded;
  const Locks* locks;
  bool is_easing;
  Evaluator::Survey played;
  std::shared_ptr<const InfluenceMap> influence;
  std::vector<Obstacle> obstacles;  // The highest toll is first.

 private:
  double hold_up_at(const Box& area) const;

  double all_toll_;
  double share_held_up_ = 0;           // of the episodes
  std::vector<double> terrain_tolls_;  // by cell
  std::vector<bool> is_occupied_;
};

// Returns text such as `"bat" at (120, 48)`.
std::string name_at(const std::string& name, Vec place);

}  // namespace peril
