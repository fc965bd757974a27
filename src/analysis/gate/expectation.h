#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/metrics.h"
#include "chart/faults.h"
#include "level/zone.h"
#include "world/events.h"

namespace peril {

// An Expectation is one entry of a scenario's `expect`: a range for a metric, or for a part of one.
struct Expectation {
  std::string name;
  Metric metric;
  std::optional<double> min;
  std::optional<double> max;
  std::string scope;  // This follows the metric's name in a sentence: ` in "vault"`.

  std::optional<int> persona;
  std::optional<Zone> zone;
  StringId cause = kNoString;
  // This marks the enemies, kinds and hazards meant, by StringId. If it is empty, all are meant.
  std::vector<bool> enemy_filter;
  std::optional<Fault> fault;  // If set, the episodes with this fault replace the formula.

  bool matches(StringId id) const { return enemy_filter.empty() || enemy_filter[id]; }
  // Returns whether the death matches the zone, the cause and the enemies, as killer or victim.
  bool counts(const Hit& death) const;
};

// Only an expectation can name these metrics.
constexpr std::string_view kDeathShare = "death_share";
constexpr std::string_view kEnemyStuckRate = "enemy_stuck_rate";
constexpr std::string_view kEnemyQuietRate = "enemy_quiet_rate";

// Returns the scenario's metrics, and the three above.
std::vector<Metric> expectable_metrics(const Scenario& scenario);

// Returns whether a metric counts deaths, and so can be narrowed to some of them.
bool is_of_deaths(const Formula& formula);
// The same for a metric that counts damage or sightings.
bool is_of_incidents(const Formula& formula);

}  // namespace peril
