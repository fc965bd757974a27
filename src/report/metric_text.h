#pragma once

#include <string>
#include <vector>

#include "analysis/metrics.h"

namespace peril {

struct MetricText {
  std::string value;
  std::string interval;
};

// With as many decimals as the interval can back up.
MetricText text_of(const Metric& metric);

// For a terminal.
std::string metric_table(const std::vector<Metric>& metrics);

}  // namespace peril
