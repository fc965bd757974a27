#pragma once

#include <span>
#include <vector>

#include "analysis/metrics.h"

namespace peril {

// How one metric moved from one run to another.
struct MetricChange {
  Metric metric;  // With the difference as its estimate.
  double before = 0;
  double after = 0;

  // Whether the interval leaves out 0.
  bool is_clear() const {
    return metric.estimate.high && (metric.estimate.low > 0 || *metric.estimate.high < 0);
  }
};

// Null if there is none.
const MetricChange* change_named(const std::vector<MetricChange>& changes, std::string_view metric);

// Both runs' results are in order from episode 0. With `paired`, episodes of the same number had
// the same luck. A metric that either run has no value for is left out.
std::vector<MetricChange> changes_of(const std::vector<Metric>& metrics,
                                     std::span<const Result> before, std::span<const Result> after,
                                     bool paired);

// How many times as high a metric is after as before, over paired episodes. None if either is 0.
std::optional<Estimate> ratio_between(const Formula& formula, std::span<const Result> before,
                                      std::span<const Result> after);

}  // namespace peril
