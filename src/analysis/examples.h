#pragma once

#include <string>
#include <vector>

#include "analysis/finding.h"
#include "sim/scenario.h"

namespace peril {

// Picks episodes worth watching, one result after another.
class ExamplePicker {
 public:
  struct Named {
    std::string name;
    Example example;
  };

  void add(const Result& result);
  // For each outcome, the commonest first: an episode of the middle length.
  std::vector<Named> typical() const;

 private:
  struct Outcomes {
    std::int64_t count = 0;
    std::vector<std::pair<std::int64_t, std::int64_t>>
        lengths;  // With the episode, of the first few.
  };

  std::array<Outcomes, 3> outcomes_;
};

// Gives an example to each finding that no death stands for, by playing the first episodes again.
void add_examples(std::vector<Finding>& findings, const Scenario& scenario, std::uint64_t seed,
                  std::int64_t episodes, const Example& typical);

}  // namespace peril
