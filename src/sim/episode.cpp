#include "sim/episode.h"

#include <algorithm>
#include <utility>

#include "sim/policy.h"

namespace peril {
namespace {

constexpr double kSurveySeconds = 0.5;

}  // namespace

Episode::Episode(const Scenario& scenario, Events& events, Simulator::Mode mode)
    : scenario_(&scenario),
      events_(&events),
      simulator_(scenario, mode),
      bot_(make_bot(scenario.player.bot, scenario.player.abilities,
                    {&world(), &scenario.goal, &death_cost_})),
      survey_period_(scenario.obstacle_map ? ticks_in(kSurveySeconds, scenario.world_def.tick_rate)
                                           : scenario.duration) {
  use(scenario.learned_policy.get());
}

void Episode::use(const LearnedPolicy* policy) {
  simulator_.use(policy);
  death_cost_ = policy && policy->death_cost ? *policy->death_cost : std::span<const Fraction>();
}

void Episode::start(std::uint64_t seed, std::int64_t number) {
  const std::uint64_t key = hash_combine(seed, number);
  simulator_.start(state_, key, *events_);
  held_until_ = 0;
  next_survey_ = survey_period_;
  deaths_seen_ = 0;
  bot_->start(Random(player_key(*scenario_, key)));
}

inline void Episode::ask_bot() {
  const WorldState& now = state_.world;
  if (now.tick < held_until_) return;
  input_ = &bot_->decide(now.actors[kPlayer]);
  held_until_ = now.tick + bot_->hold();
}

inline void Episode::notice_respawn() {
  const PlayerState& player = state_.world.player;
  if (std::exchange(deaths_seen_, player.deaths) < player.deaths && !over())
    bot_->start_life(player.last_death);
}

inline void Episode::survey_if_due() {
  if (state_.world.tick < next_survey_ || over()) return;
  next_survey_ += survey_period_;
  simulator_.update_positions();
  events_->on_survey(world());
}

Input Episode::step() {
  ask_bot();
  // The input is copied, since a bot may change its own when a new life starts.
  const Input input = *input_;
  simulator_.step(state_, input, *events_);
  notice_respawn();
  survey_if_due();
  if (bot_->report().stuck && !over()) simulator_.abandon();
  return input;
}

void Episode::play_to_end() {
  while (bot_->sees_enemies() && !over()) step();
  while (!over()) {
    ask_bot();
    simulator_.step_lazily(state_, *input_, *events_,
                           std::min(held_until_, next_survey_) - state_.world.tick);
    notice_respawn();
    survey_if_due();
  }
}

}  // namespace peril
