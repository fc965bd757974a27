#include "analysis/metrics.h"

namespace peril {

std::vector<Metric> metrics_of(const Moments& moments, int tick_rate) {
  const auto share = [&](Measure measure) {
    return share_of(moments.sums[measure], moments.episodes);
  };
  return {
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
  };
}

}  // namespace peril
