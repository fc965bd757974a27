#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bot/bot.h"
#include "brain/program.h"
#include "sim/tally.h"
#include "world/goal.h"
#include "world/stage.h"

namespace peril {

// Rises whenever a release changes what an episode does. Results compare exactly only within one.
constexpr int kEngine = 1;

struct Lessons;

struct Player {
  Build build;
  Abilities abilities;
  std::vector<Vec> starts;  // One is drawn for each life.
  int lives = 1;
  BotPlan bot;

  // None unless the bot is the seeker.
  std::span<const Persona> personas() const {
    const auto* seeker = std::get_if<SeekerPlan>(&bot);
    return seeker ? seeker->personas : std::span<const Persona>();
  }
};

struct Enemy {
  Word name = kNoWord;
  int breed = 0;
  Vec start;
  int number = 0;  // Its place among the enemies as they were loaded.
};

// "horde" for the enemy "horde#12", and for its offspring "horde#12/3".
inline std::string entry_of(const std::string& id) { return id.substr(0, id.find_first_of("#/")); }

// All that an episode depends on besides the seed and its number, checked and resolved.
struct Scenario {
  std::string name;
  std::string about;
  Stage stage;
  Tick duration = 0;
  Player player;
  std::vector<GoalStep> goal;
  std::vector<Breed> breeds;
  std::vector<Enemy> enemies;
  // How near the player's start or a checkpoint heat may lead an enemy, if the scenario says.
  std::optional<Fixed> keep_off;
  std::shared_ptr<const Lessons> lessons;  // Null where nobody learns.

  const std::string& text(Word word) const { return stage.words.text(word); }
  std::string text(const ActorId& id) const { return stage.text(id); }
};

// The seeker's own, or else a new one.
std::shared_ptr<const Course> course_of(const Scenario& scenario);
Capacity capacity_for(const Scenario& scenario);
Tally empty_tally(const Scenario& scenario);
bool has_terrain_dangers(const Stage& stage);
// Whether nothing asks where an enemy is, except in that enemy's own turn.
bool may_enemies_sleep(const Scenario& scenario);

}  // namespace peril
