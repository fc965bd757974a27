#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "learn/working_copy.h"

namespace peril {

// One small thing that a designer could do to a level.
struct Change {
  enum class Kind : std::uint8_t {
    move_enemy,
    remove_enemy,
    add_enemy,
    move_hazard,
    shrink_hazard,
    remove_hazard,
    add_hazard,
    setting,
    narrow_pit,
    widen_pit,
    add_ledge,
    add_cover,
    add_checkpoint,
    remove_aid
  };
  static constexpr auto kKindNames = std::to_array<std::string_view>(
      {"move_enemy", "remove_enemy", "add_enemy", "move_hazard", "shrink_hazard", "remove_hazard",
       "add_hazard", "setting", "narrow_pit", "widen_pit", "add_ledge", "add_cover",
       "add_checkpoint", "remove_aid"});

  Kind kind = Kind::setting;
  std::string text;  // It is a clause, such as `remove "bat" at (120, 48)`.
  // How much of the design it disturbs. A tile of terrain is about 1, and a removed enemy 2.
  double size = 0;
  std::vector<std::string> subjects;  // The enemies and things that it touches, by full name.
  std::vector<Box> areas;
  std::vector<Ways> parts;
  // Tests the edited scenario, where an edit of the file may not have the effect that is meant.
  std::function<bool(const Scenario& before, const Scenario& after)> took_effect;

  double toll = 0;  // It mends obstacles that have about this share of the level's toll.

  std::string_view kind_name() const { return kKindNames[static_cast<std::size_t>(kind)]; }
};

// One idea, at several strengths: a pit narrowed by one tile, by two, and so on.
struct Proposal {
  std::vector<Change> steps;  // The mildest is first.
  double promise = 0;         // It is about the share of the level's danger that this bears on.
};

using Proposals = std::vector<Proposal>;

}  // namespace peril
