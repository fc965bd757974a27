#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>

#include "chart/faults.h"
#include "heat/grouped_counts.h"
#include "heat/heat.h"
#include "sim/obstacle_counts.h"
#include "world/events.h"

namespace peril {

// What is counted for each episode. Every metric is a mean of one, or a ratio of two.
enum class Measure : std::uint8_t {
  ticks,
  deaths,
  caught,
  won,
  lost,
  timed_out,
  win_ticks,
  damage,
  kills,
  stuck,
  stranded,
  spawn_deaths,
  sightings,
  spotted
};
constexpr std::array<std::string_view, 14> kMeasureNames{
    "ticks",  "deaths", "caught", "won",      "lost",         "timed_out", "win_ticks",
    "damage", "kills",  "stuck",  "stranded", "spawn_deaths", "sightings", "spotted"};
constexpr std::size_t kMeasures = kMeasureNames.size();
// Release 0.1.0 counted only this many of them.
constexpr std::size_t kFirstMeasures = 12;

struct Measures {
  std::array<std::int64_t, kMeasures> values{};

  std::int64_t& operator[](Measure measure) { return values[static_cast<std::size_t>(measure)]; }
  std::int64_t operator[](Measure measure) const {
    return values[static_cast<std::size_t>(measure)];
  }
  friend bool operator==(const Measures&, const Measures&) = default;
};

// A spawn death comes this soon after the start of a life.
constexpr int kSpawnSeconds = 3;

// One death, of the player or of an enemy.
struct Kill {
  std::int64_t episode = 0;
  Tick tick = 0;
  int life = 0;  // The player's life, counted from 1.
  Hit hit;
  int persona = 0;
};

// A hit on the player, or a foe's sighting of it, whose `hit` then has no cause and no damage.
struct Incident {
  std::int64_t episode = 0;
  Hit hit;

  bool is_sighting() const { return hit.cause == kNoString; }
};

// How one episode went.
struct Result {
  std::int64_t episode = 0;
  Measures measures;
  int persona = 0;
  int steps_done = 0;
  Tick first_death = 0;             // 0 if there was none.
  std::int64_t ticks_imagined = 0;  // by the bot; a run does not store this

  friend bool operator==(const Result&, const Result&) = default;
};

// Sums and sums of products over episodes: enough for any mean, ratio and interval.
struct Moments {
  std::int64_t episodes = 0;
  Measures sums;
  std::array<Measures, kMeasures> products;
  Counts steps;                   // For each step of the goal, the episodes in which it was done.
  std::size_t known = kMeasures;  // The measures from this one on were not counted.

  bool has(Measure measure) const { return static_cast<std::size_t>(measure) < known; }
  std::int64_t product(Measure a, Measure b) const {
    return products[static_cast<std::size_t>(a)][b];
  }
  // These two throw InputError where a sum would overflow.
  void add(const Measures& episode, std::size_t steps_done = 0);
  void merge(const Moments& other);
  friend bool operator==(const Moments&, const Moments&) = default;
};

Moments moments_of(std::span<const Result> results, std::size_t goal_steps);

// The key by which deaths are counted.
struct KillKind {
  bool of_player = false;
  StringId killer_kind = kNoString;
  StringId killer_state = kNoString;
  StringId cause = kNoString;

  friend auto operator<=>(const KillKind&, const KillKind&) = default;
};

// The health that the player lost, indexed by StringId.
struct DamageCounts {
  Counts by_source;  // A placed enemy, with its offspring; or an entry of hazards.
  Counts by_cause;

  friend bool operator==(const DamageCounts&, const DamageCounts&) = default;
};

// One fault of one placed actor or its offspring, with the earliest example.
struct FaultRecord {
  std::int64_t episodes = 0;
  std::int64_t episode = 0;
  Tick tick = 0;  // When the fault began.
  ActorId actor;
  StringId state = kNoString;
  Vec position;

  void merge(const FaultRecord& other);
  friend bool operator==(const FaultRecord&, const FaultRecord&) = default;
};

// What the charts did, over any number of episodes.
struct StateStats {
  // Each of these two has an item for each state of each archetype, in order.
  Counts entries;
  Counts ticks;
  std::vector<std::array<FaultRecord, kFaultNames.size()>> faults;  // by slot, for placed actors

  void merge(const StateStats& other);
  friend bool operator==(const StateStats&, const StateStats&) = default;
};

// The totals of any number of episodes. They are integers, so merging is the same in any order.
struct Tally {
  Heat heat;
  GroupedCounts grouped;
  DamageCounts damage;
  Moments moments;
  std::vector<Moments> personas;  // The moments of each of a seeker's personas.
  std::uint64_t digest = 0;       // The sum of the episodes' hashes.
  StateStats state_stats;
  std::map<KillKind, std::int64_t> kills;
  std::optional<ObstacleCounts> obstacles;

  void merge(const Tally& other);
  friend bool operator==(const Tally&, const Tally&) = default;
};

}  // namespace peril
