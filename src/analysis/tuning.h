#pragma once

#include "analysis/sweep.h"

namespace peril {

// What came of a search for the value of one setting that meets a target.
struct Tuning {
  enum class Outcome : std::uint8_t { met, unconfirmed, out_of_reach, jumps, no_effect };

  struct Trial {
    Numeral value;
    std::int64_t episodes = 0;
    Estimate estimate;
  };

  std::string scenario;
  std::string path;
  Metric metric;
  double target = 0;
  double tolerance = 0;
  std::uint64_t seed = 1;

  Outcome outcome = Outcome::out_of_reach;
  std::vector<Trial> trials;  // By value. One at which the metric has no value is left out.
  bool is_monotonic = true;
  std::size_t nearest = 0;  // Of the trials.
  std::size_t gap = 0;      // Where it jumps: from this trial to the next.
  std::optional<Trial> confirmation;
  std::uint64_t confirming_seed = 0;

  std::string setting() const { return path + '=' + trials[nearest].value.text(); }
};

}  // namespace peril
