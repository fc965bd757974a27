#pragma once

#include <string>
#include <vector>

#include "analysis/change.h"
#include "analysis/metric_target.h"
#include "files/json/value.h"

namespace peril {

struct MetricText {
  std::string value;
  std::string interval;

  std::string with_interval() const { return value + " (" + interval + ")"; }
};

// Shares are shown as percentages.
inline double display_factor(const Metric& metric) { return metric.is_share ? 100 : 1; }

// The width of the interval sets the number of decimals.
MetricText text_of(const Metric& metric);

// Returns "41.2% (38.2% to 44.3%)", or a dash if the persona has no metric of that name.
std::string text_of(const PersonaMetrics& persona, std::string_view metric);

struct ChangeText {
  std::string before;
  std::string after;
  std::string change;  // The change is signed, and for a share it is in percentage points.
  std::string interval;
  std::string direction;  // "higher" or "lower" if the interval excludes 0, and else empty.
};

ChangeText text_of(const MetricChange& change);

Value target_json(const MetricTarget& target, bool is_met);

// These tables are for a terminal.
std::string change_table(const std::vector<MetricChange>& changes);
std::string metric_table(const std::vector<Metric>& metrics);
std::string persona_table(const std::vector<PersonaMetrics>& personas);

}  // namespace peril
