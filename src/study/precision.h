#pragma once

#include <optional>
#include <string>

#include "sim/batch.h"

namespace peril {

// How narrow a metric's interval is to be, from its low end to its high end.
struct Precision {
  std::string metric;
  double width = 0;
  bool is_relative = false;  // The width is a share of the metric's value.

  // From `METRIC=WIDTH`, or `WIDTH` for the main metric. Throws InputError.
  Precision(std::string_view text, const Scenario& scenario);

  // The interval's width over the wanted one. Nothing while there is no interval.
  std::optional<double> shortfall(const Scenario& scenario, const Tally& tally) const;
  // Why the tally is less precise than was asked. Empty if it is not.
  std::string miss(const Scenario& scenario, const Tally& tally) const;
};

// Plays in rounds until the interval is narrow enough, or the batch's episodes are spent. Each
// round's size follows from the results so far, so the thread count changes nothing, and the tally
// is that of a plain run of as many episodes.
Tally play_until_precise(const Scenario& scenario, const Batch& most, const Precision& precision,
                         Sink& sink);

}  // namespace peril
