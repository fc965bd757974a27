#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bot/bot.h"
#include "chart/program.h"
#include "sim/tally.h"
#include "world/goal.h"
#include "world/world_def.h"

namespace peril {

// The engine number rises whenever a release changes what an episode does. Results compare exactly
// only within one number.
constexpr int kEngine = 2;

struct LearnedPolicy;
struct ObstacleMap;

struct Player {
  ActorDef def;
  Abilities abilities;
  std::vector<Vec> starts;  // One is drawn for each life.
  int lives = 1;
  BotPlan bot;

  // Only the seeker has personas.
  std::span<const Persona> personas() const {
    const auto* seeker = std::get_if<SeekerPlan>(&bot);
    return seeker ? seeker->personas : std::span<const Persona>();
  }
};

struct Enemy {
  StringId name = kNoString;
  int archetype = 0;
  Vec start;
  int number = 0;  // The enemy's index in the order of loading.
};

// Returns "horde" for the enemy "horde#12", and for its offspring "horde#12/3".
inline std::string entry_of(const std::string& id) { return id.substr(0, id.find_first_of("#/")); }

// Everything that an episode depends on besides the seed and its number, checked and resolved.
struct Scenario {
  std::string name;
  std::string about;
  WorldDef world_def;
  Tick duration = 0;
  Player player;
  std::vector<GoalStep> goal;
  std::vector<Archetype> archetypes;
  std::vector<Enemy> enemies;
  // The spawn protection's radius, if the scenario sets one.
  std::optional<Fixed> keep_off;
  std::shared_ptr<const LearnedPolicy> learned_policy;  // Null if no enemy learns.
  std::shared_ptr<const ObstacleMap> obstacle_map;      // Tries are counted only if it is set.

  const std::string& text(StringId id) const { return world_def.strings.text(id); }
  std::string text(const ActorId& id) const { return world_def.text(id); }
};

// Works out what the bot knows before it plays. Call it again after a change to the level.
void prepare_bot(Scenario& scenario);
// Returns the bot's navigation data, or builds it anew for a bot that has none.
std::shared_ptr<const BotNavData> nav_data_of(const Scenario& scenario);
// The table that Actor::def indexes: each archetype's def, and then the player's.
std::vector<ActorDef> actor_defs_of(const Scenario& scenario);
inline int player_def_of(const Scenario& scenario) {
  return static_cast<int>(scenario.archetypes.size());
}
// The most that the player moves along one axis in a tick, on a level without platforms.
Fixed player_top_speed(const Scenario& scenario);
Tally empty_tally(const Scenario& scenario);
bool has_terrain_dangers(const WorldDef& world_def);

}  // namespace peril
