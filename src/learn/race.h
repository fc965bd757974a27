#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "analysis/metrics.h"
#include "learn/evaluator.h"

// Candidates are compared on the same episodes, so that luck falls on them alike.
namespace peril {

// One candidate's episodes, from the first on.
class Entrant {
 public:
  using Play = std::function<Results(std::int64_t first, std::int64_t episodes)>;

  explicit Entrant(Play play, Results played = {})
      : play_(std::move(play)), results_(std::move(played)) {}

  // Plays on until it has at least that many.
  void extend_to(std::int64_t episodes);
  const Results& results() const { return results_; }

 private:
  Play play_;
  Results results_;
};

// Shares about that many episodes among the entrants by successive halving: all play a little, and
// only the best third go on, until `survivors` are left. Returns every index, the least loss first.
// Of equals, the earlier wins. An entrant that `is_known` keeps its loss, and plays no more.
std::vector<std::size_t> race(std::span<Entrant* const> entrants, std::int64_t episodes,
                              std::size_t survivors,
                              const std::function<double(std::size_t index)>& loss_of,
                              const std::function<bool(std::size_t index)>& is_known = {});

using Score = std::function<double(const Result&)>;

// A mean over episodes, with its standard error.
struct Mean {
  double value = 0;
  double error = 0;
};

Mean mean_score(std::span<const Result> results, const Score& score);
// Returns how far the score rose, over the episodes that both have.
Mean paired_rise(std::span<const Result> before, std::span<const Result> after, const Score& score);

// Returns the chance that a normal number with that mean and standard deviation is above 0.
double chance_above_zero(double mean, double deviation);

// Estimates a metric from few episodes. `baseline` has those and more, so it shows how lucky they
// were, and that luck is taken out as far as the two agree. This is a control variate.
Mean estimate_beside(const Formula& formula, std::span<const Result> results,
                     std::span<const Result> baseline);

}  // namespace peril
