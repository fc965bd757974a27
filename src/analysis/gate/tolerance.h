#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/metrics.h"

namespace peril {

// An amount in a metric's own unit, or a share of its value.
struct Amount {
  double size = 0;
  bool is_relative = false;

  // "0.02", "5%", or of a time "2 s". A percentage of a share means points.
  static std::optional<Amount> in(std::string_view text, const Metric& metric);
  double of(double value) const { return is_relative ? size * value : size; }
};

// How large a change is too small to matter.
class Tolerances {
 public:
  static constexpr std::string_view kPlaces = "places";
  // A change of this many tolerances is one that a check must not miss.
  static constexpr double kMustCatch = 2.5;

  Tolerances() = default;
  // Each is METRIC=AMOUNT, for one of `known` or for kPlaces. Throws InputError.
  Tolerances(const std::vector<std::string>& settings, const std::vector<Metric>& known);

  // `unit` is what one event in every episode adds to the metric.
  double of(const Metric& metric, double value, double unit) const;
  // Of the deaths in an episode, in a zone or a region.
  double of_place(double value) const;

 private:
  std::map<std::string, Amount, std::less<>> given_;
};

}  // namespace peril
