#pragma once

#include <span>
#include <string>
#include <string_view>

#include "analysis/metrics.h"

namespace peril {

// The value that a designer wants a metric to have.
struct MetricTarget {
  Metric metric;
  double value = 0;

  // Parses the METRIC=VALUE of --target. Throws InputError.
  static MetricTarget in(std::string_view text, const Scenario& scenario);

  // A change to a level meets the target if it lands this near: 5 points, or a tenth of the value.
  double tolerance() const;
  // Returns the distance from the target, in tolerances. It is infinite for no value.
  double miss(double measured) const;
  bool is_met_by(double measured) const;
  // Whether the level must get easier to go from that value to the target.
  bool is_easier_than(double measured) const;
  // Formats a value of the metric as "70%" or "1.5".
  std::string text_of(double measured) const;
  // Returns the metric's name as words, such as "win rate".
  std::string words() const;
};

// Returns NaN where the metric has no value, as `time_to_win` has none without a win.
double value_of(const Formula& formula, std::span<const Result> results);

}  // namespace peril
