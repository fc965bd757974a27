#pragma once

#include <string>
#include <vector>

#include "analysis/change.h"

namespace peril {

struct MetricText {
  std::string value;
  std::string interval;
};

// With as many decimals as the interval can back up.
MetricText text_of(const Metric& metric);

// "41.2% (38.2% to 44.3%)", or a dash if the persona has no metric of that name.
std::string text_of(const PersonaMetrics& persona, std::string_view metric);

struct ChangeText {
  std::string before;
  std::string after;
  std::string change;  // With its sign. Of a share, in points.
  std::string interval;
  std::string way;  // "higher" or "lower", where the interval leaves out 0.
};

ChangeText text_of(const MetricChange& change);

// These are for a terminal.
std::string change_table(const std::vector<MetricChange>& changes);
std::string metric_table(const std::vector<Metric>& metrics);
std::string persona_table(const std::vector<PersonaMetrics>& personas);

}  // namespace peril
