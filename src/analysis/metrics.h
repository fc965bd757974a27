#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/interval.h"
#include "sim/scenario.h"

namespace peril {

// How a metric comes from the episodes: the total of one thing over the total of another.
struct Formula {
  Measure count = Measure::won;
  std::optional<Measure> per;  // Episodes, if none.
  double factor = 1;
  int step = 0;  // From 1. In place of `count`: whether this step of the goal was done.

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

// What decides which metrics a scenario has.
struct Outline {
  int tick_rate = 0;
  std::vector<std::string> goal;  // Each step's text.
  bool has_seeker = false;
};

Outline outline_of(const Scenario& scenario);

// All that the scenario can have, with no estimates.
std::vector<Metric> metrics_for(const Outline& outline);
inline std::vector<Metric> metrics_for(const Scenario& scenario) {
  return metrics_for(outline_of(scenario));
}
// The same with estimates. With no win there is no time to win.
std::vector<Metric> metrics_of(const Outline& outline, const Moments& moments);
inline std::vector<Metric> metrics_of(const Scenario& scenario, const Moments& moments) {
  return metrics_of(outline_of(scenario), moments);
}

// What a designer asks about first: the win rate, or with no goal the deaths a minute.
std::string main_metric(const Scenario& scenario);

struct PersonaMetrics {
  std::string name;
  std::int64_t episodes = 0;
  std::vector<Metric> metrics;
};

// For each of the seeker's personas that played.
std::vector<PersonaMetrics> metrics_by_persona(const Scenario& scenario, const Tally& tally);

}  // namespace peril
