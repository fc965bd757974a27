#pragma once

#include <string_view>
#include <vector>

#include "analysis/interval.h"

namespace peril {

struct Metric {
  std::string_view name;
  std::string_view help;
  bool is_share = false;
  Estimate estimate;
};

std::vector<Metric> metrics_of(const Moments& moments, int tick_rate);

}  // namespace peril
