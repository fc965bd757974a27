#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/interval.h"
#include "sim/scenario.h"

namespace peril {

// A Formula computes a metric as the total of one measure over the total of another.
struct Formula {
  Measure count = Measure::won;
  std::optional<Measure> per;  // Without it, the count is per episode.
  double factor = 1;
  int step = 0;  // If above 0, this goal step (from 1) being done is counted instead of `count`.

  double count_in(const Result& result) const;
  double per_in(const Result& result) const;
};

struct Metric {
  std::string name;
  std::string help;
  bool is_share = false;
  Formula formula;
  Estimate estimate;
};

// A ScenarioOutline holds the facts that decide which metrics a scenario has.
struct ScenarioOutline {
  int tick_rate = 0;
  std::vector<std::string> goal;  // Each step of the goal has its text here.
  bool has_seeker = false;
  bool has_watchers = false;  // Some foe looks for the player.
};

ScenarioOutline outline_of(const Scenario& scenario);

// Returns every metric that the scenario can have, without estimates.
std::vector<Metric> metrics_for(const ScenarioOutline& outline);
inline std::vector<Metric> metrics_for(const Scenario& scenario) {
  return metrics_for(outline_of(scenario));
}
// Returns the metrics with their estimates. If no episode was won, `time_to_win` is left out.
std::vector<Metric> metrics_of(const ScenarioOutline& outline, const Moments& moments);
inline std::vector<Metric> metrics_of(const Scenario& scenario, const Moments& moments) {
  return metrics_of(outline_of(scenario), moments);
}

// The main metric is the win rate, or the deaths a minute if the scenario has no goal.
std::string main_metric(const Scenario& scenario);

struct PersonaMetrics {
  std::string name;
  std::int64_t episodes = 0;
  std::vector<Metric> metrics;
};

// Personas that played no episode are left out.
std::vector<PersonaMetrics> metrics_by_persona(const Scenario& scenario, const Tally& tally);

}  // namespace peril
