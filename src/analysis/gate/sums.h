#pragma once

#include <cmath>
#include <cstdint>

namespace peril {

// A value with its standard error.
struct Figure {
  double value = 0;
  double error = 0;
};

// Of one count over another, episode by episode: enough for their ratio, its error and an example.
struct Sums {
  struct Extreme {
    double ratio = 0;
    std::int64_t episode = 0;  // The first that had it.
  };

  double count = 0;
  double per = 0;
  double count_squares = 0;
  double products = 0;
  double per_squares = 0;
  Extreme highest{-HUGE_VAL};
  Extreme lowest{HUGE_VAL};

  void add(double counted, double out_of, std::int64_t episode);
  // For sums of a count per episode, to which only the episodes that had any were added.
  Sums among(std::int64_t episodes) const;

  // These two need a `per` above 0.
  Figure figure(double factor = 1) const;
  // What one more episode would add to the value, if it counted as much as those that count any.
  double event(double factor = 1) const;
};

}  // namespace peril
