#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "learn/race.h"
#include "scenario/scenario_file.h"

namespace peril {

constexpr double kLeastExpertWins = 0.25;
constexpr double kExpertWinsMargin = 0.05;  // A search keeps this far above that.

// What a try costs the player, in lives: each death, and the health lost as a share of a full
// life's. It is no rate in time, so an enemy earns nothing by striking sooner.
Score cost_of_a_try(const Scenario& scenario);
Score score_of(Measure measure);

// Whether the scenario's own player goes around the places where it died.
bool player_adapts(const Scenario& scenario);

// The scenario as other players than its own would play it. Only the seeker has these.
class Players {
 public:
  explicit Players(const LoadedScenario& loaded);

  const Scenario& own() const { return *own_; }
  // This is the seeker at a skill of 1. It is null if there is no goal to win.
  const Scenario* expert() const { return expert_ ? &*expert_ : nullptr; }
  // This seeker goes around the places where it died.
  const Scenario* adapting() const { return adapting_ ? &*adapting_ : nullptr; }
  bool own_adapts() const { return player_adapts(*own_); }

 private:
  const Scenario* own_;
  std::optional<Scenario> expert_;
  std::optional<Scenario> adapting_;
};

// How each of the players fared against one policy. A player that is missing has no results.
struct Assessment {
  Results own;
  Results expert;
  Results adapted;

  // A bot with no skill stands in for the expert itself.
  double expert_wins() const;
};

enum class Unfairness : std::uint8_t { none, expert_loses, spawn_deaths, player_adapts };

// A search keeps a margin to the rules, so that its result also passes on fresh seeds.
enum class Strictness : bool { measuring, searching };

Unfairness unfairness_of(const Scenario& scenario, const Assessment& before,
                         const Assessment& after, Strictness strictness);

bool raises_spawn_deaths(const Scenario& scenario, const Assessment& before,
                         const Assessment& after, Strictness strictness);

// Whether the enemies still cost more when the player has adapted to both.
bool survives_adaptation(const Scenario& scenario, const Assessment& before,
                         const Assessment& after);

// Returns a clause such as "a player who adapts would undo it".
std::string_view text_of(Unfairness unfairness);

}  // namespace peril
