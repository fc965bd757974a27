#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>

#include "core/string_table.h"
#include "heat/grouped_counts.h"

namespace peril {

// Names something that a player has to get past. The numbers come from the level's cells and names,
// so that stored counts do not depend on how a release finds its obstacles.
struct ObstacleId {
  enum class Kind : std::uint8_t { none, enemy, hazard, pit, jump, room, stretch };
  static constexpr std::array<std::string_view, 7> kKindNames{"",     "enemy", "hazard", "pit",
                                                              "jump", "room",  "stretch"};

  Kind kind = Kind::none;
  // An enemy has its name here, and a stretch its rank from the start. A jump has twice the cell of
  // its edge, plus 1 if it leads to the right; one from a platform has the complement of that, with
  // the platform in place of the cell. The others have one of their cells.
  int number = 0;

  bool exists() const { return kind != Kind::none; }
  std::string_view kind_name() const { return kKindNames[static_cast<std::size_t>(kind)]; }
  friend auto operator<=>(const ObstacleId&, const ObstacleId&) = default;
};

// How the tries at one obstacle went, for each group of episodes.
struct TryCounts {
  using Row = std::array<std::int64_t, kGroups>;
  Row tries{};
  // These three count the tries in which that happened. A death is a hurt too.
  Row killed{};
  Row hurt{};
  Row spotted{};

  friend bool operator==(const TryCounts&, const TryCounts&) = default;
};

constexpr std::array<std::pair<std::string_view, TryCounts::Row TryCounts::*>, 4> kTryRows{
    {{"tries", &TryCounts::tries},
     {"killed", &TryCounts::killed},
     {"hurt", &TryCounts::hurt},
     {"spotted", &TryCounts::spotted}}};

// Where and how the player was hit or spotted.
struct HarmKey {
  ObstacleId source;  // An enemy, a hazard or a pit. A crush has none.
  ObstacleId jump;    // The jump that was under way, if any.
  ObstacleId room;
  int cell = 0;
  StringId state = kNoString;
  StringId cause = kNoString;

  friend auto operator<=>(const HarmKey&, const HarmKey&) = default;
};

struct HarmCounts {
  std::int64_t hits = 0;
  std::int64_t damage = 0;
  std::int64_t deaths = 0;
  std::int64_t sightings = 0;
  // The earliest of them was in this episode, at this tick.
  std::int64_t episode = INT64_MAX;
  Tick tick = 0;

  void merge(const HarmCounts& other);
  friend bool operator==(const HarmCounts&, const HarmCounts&) = default;
};

// How one flight past the edge of a floor began and ended.
struct FlightKey {
  enum class End : std::uint8_t { landed, fell, hit };
  static constexpr std::array<std::string_view, 3> kEndNames{"landed", "fell", "hit"};

  ObstacleId jump;
  bool has_jumped = false;
  bool runs = false;
  bool hit_ceiling = false;
  int lead = 0;           // It took off this many pixels before the edge.
  End end = End::landed;  // A hazard counts as a fall, and only an enemy as a hit.
  int cell = 0;           // It ended here. A landing has the cell of its floor's left end.

  friend auto operator<=>(const FlightKey&, const FlightKey&) = default;
};

// The tries at a level's obstacles, over any number of episodes.
struct ObstacleCounts {
  std::map<ObstacleId, TryCounts> tries;
  std::map<HarmKey, HarmCounts> harm;
  std::map<FlightKey, std::int64_t> flights;

  void merge(const ObstacleCounts& other);
  friend bool operator==(const ObstacleCounts&, const ObstacleCounts&) = default;
};

}  // namespace peril
