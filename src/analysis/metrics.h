#pragma once

#include <string>
#include <vector>

#include "analysis/interval.h"
#include "sim/scenario.h"

namespace peril {

struct Metric {
  std::string name;
  std::string help;
  bool is_share = false;
  Estimate estimate;
};

// Those that apply to the scenario. With no win there is no time to win.
std::vector<Metric> metrics_of(const Scenario& scenario, const Moments& moments);

struct PersonaMetrics {
  std::string name;
  std::int64_t episodes = 0;
  std::vector<Metric> metrics;
};

// For each of the seeker's personas that played.
std::vector<PersonaMetrics> metrics_by_persona(const Scenario& scenario, const Tally& tally);

}  // namespace peril
