#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "analysis/deaths.h"
#include "analysis/jumps.h"
#include "analysis/rate.h"
#include "sim/scenario.h"

namespace peril {

// A jump, a pit, a hazard, an enemy or a room, with all that it did to the player in a run.
struct Obstacle {
  ObstacleId id;
  StringId name = kNoString;  // An enemy has one, and so has a hazard that is a thing.

  // Each of these three is a share of the tries.
  Rate killed;
  Rate hurt;
  Rate spotted;
  HarmCounts harm;
  // The toll is the deaths, plus the damage in whole lives' worth. It ranks the obstacles.
  double toll = 0;
  // Each of these stands for all hits of one sort in one cell, and weighs as much as their toll.
  std::vector<Death> hits;

  // The first cell is the centre. An enemy or a room has none unless the level is clearly more
  // dangerous where it does its harm.
  Cells cells;
  // Other obstacles tell the same better: the jumps over a wide pit, or the pit under a jump.
  bool is_told_by_others = false;
  // A jump has its own. A pit or a hazard has that of the jump behind the largest share of its
  // toll.
  std::optional<Jump> jump;
  double jump_share = 0;

  std::int64_t tries() const { return std::llround(sum_of(killed.per)); }
  // Whether most of the tries that it spoils end in a death.
  bool is_deadly() const { return 2 * sum_of(killed.count) >= sum_of(hurt.count); }
  // A jump or a room only counts again what its enemies, hazards and pits did.
  bool is_source_of_harm() const {
    return id.kind != ObstacleId::Kind::jump && id.kind != ObstacleId::Kind::room;
  }
  const Rate& risk() const { return is_deadly() ? killed : hurt; }
};

// Sums the tolls, with each harm counted once.
double toll_of_level(std::span<const Obstacle> obstacles);

Rate rate_of(const TryCounts& counts, TryCounts::Row TryCounts::* row);

// Returns every obstacle that was tried, the highest toll first. It is empty for a tally that has
// no counts of tries.
std::vector<Obstacle> obstacles_of(const Scenario& scenario, const Tally& tally);

}  // namespace peril
