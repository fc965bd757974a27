#pragma once

#include <memory>

#include "sim/tick.h"

namespace peril {

// A bot playing episodes of one scenario, one after another.
class Episode {
 public:
  // `events` must outlive this.
  Episode(const Scenario& scenario, Events& events, Simulator::Mode mode = Simulator::Mode::fast);

  // Replaces the scenario's own policy, from the next start on.
  void use(const LearnedPolicy* policy);

  // Sets up tick 0. What follows depends on the scenario, the seed and the number alone.
  void start(std::uint64_t seed, std::int64_t number);
  // Plays one tick. The input that it returns is good until the next step.
  Input step();
  void play_to_end();

  bool over() const { return state_.world.outcome != Outcome::playing; }
  const GameState& state() const { return state_; }
  const World& world() const { return simulator_.world(); }
  const BotReport& bot_report() const { return bot_->report(); }

 private:
  void ask_bot();
  void notice_respawn();
  void survey_if_due();

  const Scenario* scenario_;
  Events* events_;
  Simulator simulator_;
  GameState state_;
  std::span<const Fraction> death_cost_;
  std::unique_ptr<Bot> bot_;
  const Input* input_ = nullptr;
  Tick held_until_ = 0;
  Tick survey_period_;
  Tick next_survey_ = 0;
  int deaths_seen_ = 0;
};

}  // namespace peril
