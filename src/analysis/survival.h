#pragma once

#include <vector>

#include "analysis/interval.h"

namespace peril {

// How episodes go over time, gathered one result after another.
class Survival {
 public:
  struct Moment {
    Tick tick = 0;
    Estimate unscathed;  // The share with no death yet. One that ends without any stays in it.
    Estimate won;
  };

  explicit Survival(Tick duration) : first_deaths_(duration + 1), wins_(duration + 1) {}

  void add(const Result& result);
  // At even steps, up to the end of the longest episode.
  std::vector<Moment> curve() const;

 private:
  Counts first_deaths_;  // By tick.
  Counts wins_;
  std::int64_t episodes_ = 0;
  Tick longest_ = 0;
};

}  // namespace peril
