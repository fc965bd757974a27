#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "sim/batch.h"
#include "sim/lessons.h"

namespace peril {

// Plays many short batches of one scenario, each with other lessons. Unlike play_batch(), it keeps
// its tables and its distance fields from one to the next. Results are the same for any number of
// threads.
class Tryouts {
 public:
  // `on_played` is told of each few episodes, and may throw to stop.
  Tryouts(const Scenario& scenario, int threads, std::function<void(std::int64_t)> on_played);
  Tryouts(const Tryouts&) = delete;
  Tryouts& operator=(const Tryouts&) = delete;

  const Scenario& scenario() const { return *scenario_; }

  std::int64_t ticks_played() const { return ticks_played_; }

  // Episodes `first` and on, of that seed, for each of the lessons.
  std::vector<std::vector<Result>> play(std::span<const Lessons* const> lessons, std::uint64_t seed,
                                        std::int64_t episodes, std::int64_t first = 0);

  struct Mapped {
    std::vector<Result> results;
    Heat heat;
    std::uint64_t digest = 0;
  };
  Mapped map(const Lessons& lessons, std::uint64_t seed, std::int64_t episodes);

 private:
  const Scenario* scenario_;
  std::function<void(std::int64_t)> on_played_;
  std::vector<std::unique_ptr<Episode>> players_;  // One for each thread.
  std::int64_t ticks_played_ = 0;
};

}  // namespace peril
