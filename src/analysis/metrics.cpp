#include "analysis/metrics.h"

#include <fmt/core.h>

namespace peril {

std::vector<Metric> metrics_of(const Scenario& scenario, const Moments& moments) {
  const int tick_rate = scenario.stage.tick_rate;
  const auto share = [&](Measure measure) {
    return share_of(moments.sums[measure], moments.episodes);
  };
  std::vector<Metric> metrics{
      {"win_rate", "Episodes in which the goal was done", true, share(Measure::won)},
      {"loss_rate", "Episodes in which the last life was lost", true, share(Measure::lost)},
      {"timeout_rate", "Episodes that ran out of time", true, share(Measure::timed_out)},
      {"caught_rate", "Episodes with at least one death of the player", true,
       share(Measure::caught)},
      {"deaths_per_episode", "The player's deaths in an episode", false,
       mean_of(moments, Measure::deaths)},
      {"deaths_per_minute", "The player's deaths in a minute of play", false,
       ratio_of(moments, Measure::deaths, Measure::ticks).times(60.0 * tick_rate)},
      {"episode_seconds", "The length of an episode, in seconds", false,
       mean_of(moments, Measure::ticks).times(1.0 / tick_rate)},
      {"damage_taken", "The health that the player loses in an episode", false,
       mean_of(moments, Measure::damage)},
      {"enemies_killed", "The player's foes that die in an episode, of any cause", false,
       mean_of(moments, Measure::kills)},
  };
  if (moments.sums[Measure::won] > 0) {
    metrics.push_back(
        {"time_to_win", "The length of an episode that is won, in seconds", false,
         mean_where(moments, Measure::win_ticks, Measure::won).times(1.0 / tick_rate)});
  }
  for (std::size_t step = 0; step < scenario.goal.size(); ++step) {
    metrics.push_back({fmt::format("step_{}_rate", step + 1),
                       "Episodes in which this step was done: " + scenario.goal[step].text, true,
                       share_of(moments.steps[step], moments.episodes)});
  }
  if (!scenario.player.personas().empty()) {
    metrics.push_back({"stuck_rate", "Episodes in which the bot got stuck, which is peril's fault",
                       true, share(Measure::stuck)});
    metrics.push_back({"stranded_rate", "Episodes that ended with no way left to the goal", true,
                       share(Measure::stranded)});
  }
  return metrics;
}

std::vector<PersonaMetrics> metrics_by_persona(const Scenario& scenario, const Tally& tally) {
  std::vector<PersonaMetrics> split;
  for (std::size_t i = 0; i < tally.personas.size(); ++i) {
    const Moments& moments = tally.personas[i];
    if (moments.episodes > 0)
      split.push_back(
          {scenario.player.personas()[i].name, moments.episodes, metrics_of(scenario, moments)});
  }
  return split;
}

}  // namespace peril
