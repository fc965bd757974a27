#pragma once

#include <optional>

#include "chart/interpreter.h"
#include "sim/scenario.h"
#include "sim/shortcuts/shortcuts.h"
#include "world/player.h"

namespace peril {

// Everything that changes during an episode, apart from the bot. It is plain data, so a copy is a
// snapshot, which any Simulator of the same scenario, policy and mode can play on.
struct GameState {
  std::uint64_t episode_key = 0;
  WorldState world;
  ChartState charts;
  ShortcutState shortcuts;
};

// Everything that a step reports. Whatever is not overridden is ignored.
class Events : public WorldEvents, public ChartEvents {
 public:
  // An Episode calls this a few times a second if the scenario has an ObstacleMap. Every actor is
  // then where the rules have it.
  virtual void on_survey(const World& /*world*/) {}
};

// Plays the rules of one scenario on any GameState. It holds only caches, so each thread needs its
// own.
class Simulator {
 public:
  // All three play alike. `plain` takes no shortcuts, and `traced` also gives the reasons for
  // states.
  enum class Mode : std::uint8_t { fast, plain, traced };

  explicit Simulator(const Scenario& scenario, Mode mode = Mode::fast);
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;

  // Replaces the scenario's own policy, for episodes that start after this. It may be null.
  void use(const LearnedPolicy* policy);

  // Sets the state to tick 0. All that follows depends on the scenario, the key and the inputs
  // alone.
  void start(GameState& state, std::uint64_t episode_key, Events& events);
  // Plays one tick.
  void step(GameState& state, const Input& input, Events& events);
  // Plays that many ticks with the same input, but stops once the player dies or the episode ends.
  // The enemies' positions may lag until the next step() or the end of the episode. Nothing may
  // read or copy the state meanwhile, apart from the player's part.
  void step_lazily(GameState& state, const Input& input, Events& events, Tick ticks);

  // Brings the enemies' positions up to date after step_lazily(), so that they may be read.
  void update_positions() {
    if (shortcuts_) shortcuts_->update_positions();
  }

  // Ends the episode that was last stepped, as a timeout.
  void abandon() { finish(Outcome::timeout); }

  // The world of the state that was last started or stepped.
  const World& world() const { return world_; }

 private:
  void attach(GameState& state, Events& events);
  void catch_up() {
    if (shortcuts_) shortcuts_->catch_up();
  }
  void reserve_spawns(std::size_t count);
  void add_enemies(std::uint64_t luck_key);
  void add_enemy(const Enemy& enemy);
  void play_ticks(const Input& input, Tick ticks, bool may_defer);
  bool play_tick(const Input& input);
  void play_enemies();
  void take_enemy_turn(Slot slot);
  void run_chart(Actor& enemy);
  void steer_by_chart(Actor& enemy, const CharacterDef& character);
  bool resolve_deaths();
  void retire_enemies();
  void reset_level();
  void flush_removed();
  void finish(Outcome outcome);

  const Scenario* scenario_;
  const LearnedPolicy* policy_ = nullptr;
  bool has_terrain_dangers_;
  bool has_platforms_;
  GameState* state_ = nullptr;
  World world_;
  Interpreter interpreter_;
  std::optional<Shortcuts> shortcuts_;
};

// The seed of the player's own random stream, which the bot draws from.
std::uint64_t player_key(const Scenario& scenario, std::uint64_t episode_key);

}  // namespace peril
