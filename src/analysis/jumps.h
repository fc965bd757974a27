#pragma once

#include <array>
#include <map>
#include <optional>
#include <string_view>

#include "collision/flood.h"
#include "sim/scenario.h"
#include "validate/takeoff_window.h"

namespace peril {

// How players take one jump, and how they fail at it.
struct Jump {
  enum Failure : std::uint8_t { kEarly, kLate, kNoJump, kShort, kLong, kHit };
  static constexpr std::array<std::string_view, 6> kFailureNames{"early", "late", "no_jump",
                                                                 "short", "long", "hit_in_air"};

  int direction = 0;  // It is 1 for a jump to the right.
  Vec edge;
  Cells cells;  // They lie on a line from the edge to the landing.
  bool uses_platform = false;
  // From the edge to the floor on which most players land. It is the gap itself, less the body.
  std::optional<Vec> gap;
  std::array<std::optional<TakeoffWindow>, 2> windows;  // at a walk, and at a run
  bool do_most_run = false;
  // A tenth, a half and nine tenths of the take-offs come at most this many pixels before the edge.
  std::optional<std::array<int, 3>> leads;
  std::array<std::int64_t, kFailureNames.size()> failures{};
  double head_bumps = 0;  // This share of those who jump hit a ceiling.

  const std::optional<TakeoffWindow>& usual_window() const { return windows[do_most_run ? 1 : 0]; }
};

// Describes these jumps, but for any that the level's floors no longer give.
std::map<ObstacleId, Jump> jumps_of(const Scenario& scenario, const NavGraph& graph,
                                    const ObstacleCounts& counts, std::span<const ObstacleId> ids);

}  // namespace peril
