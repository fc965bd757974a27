#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/worker_pool.h"

namespace peril {

using Results = std::vector<Result>;

// Some episodes, with their heat.
struct Mapping {
  Results results;
  Heat heat;
  std::uint64_t digest = 0;
};

// Keeps what a search has played, by the number of each batch. A search is deterministic, so one
// that was stopped goes on by running again on these results.
class Journal {
 public:
  virtual ~Journal() = default;
  // A batch that was cut short has only its first results.
  virtual Results results_of(int batch) = 0;
  virtual std::optional<Mapping> mapping_of(int batch) = 0;
  virtual void add(int batch, std::span<const Result> results) = 0;
  virtual void add(int batch, const Mapping& mapping) = 0;
};

// What `learn` and `suggest` both take from their caller.
struct SearchContext {
  Batch batch;  // Results are measured on this batch. The search plays other seeds.
  Journal* journal = nullptr;
  std::function<void(std::int64_t spent, std::int64_t budget)> on_progress;
  std::function<void(const std::string& sentence)> on_step;

  // Budgets are counted in runs, each of the batch's episodes, or of a few hundred if that is more.
  std::int64_t episodes_in(double runs) const;
  std::uint64_t seed_for(std::string_view purpose, int round = 0) const;
};

// Plays the batches of a search, and counts what they cost.
class Evaluator final : private Sink {
 public:
  // The context must outlive this. The budget only sizes the progress.
  Evaluator(const SearchContext& context, double budget_in_runs);

  const SearchContext& context() const { return *context_; }
  void report(const std::string& sentence) const;

  // A null policy is the scenario's own.
  Results play(const Scenario& scenario, const LearnedPolicy* policy, std::uint64_t seed,
               std::int64_t episodes, std::int64_t first = 0);
  Mapping map(const Scenario& scenario, const LearnedPolicy* policy, std::uint64_t seed,
              std::int64_t episodes);

  struct Survey {
    Results results;
    Tally tally;
  };
  // This gives all that a run counts, which the journal does not keep.
  Survey survey(const Scenario& scenario, std::uint64_t seed, std::int64_t episodes);

  std::int64_t episodes_played() const { return episodes_; }
  std::int64_t ticks_played() const { return ticks_; }
  // Episodes that are longer than those of the first batch, or in which the bot has more to think
  // about, count for more, since they take longer. No clock is read, so a search stays repeatable.
  double runs_spent() const;
  // What a run's worth of episodes has cost so far, in runs. It is 1 or more.
  double cost_of_a_run() const;
  // Returns how many episodes that many runs pay for.
  std::int64_t episodes_for(double runs) const;

 private:
  Tally run(const Scenario& scenario, const LearnedPolicy* policy, const Batch& batch);
  void take(std::span<const Kill> kills, std::span<const Result> results) override;
  void count(std::span<const Result> results);
  Results end_batch();

  const SearchContext* context_;
  std::int64_t budget_;  // episodes
  int batch_ = 0;
  Results results_;
  bool is_journaled_ = false;
  std::int64_t episodes_ = 0;
  std::int64_t ticks_ = 0;
  double work_ = 0;        // in ticks
  double usual_work_ = 0;  // of an episode
};

}  // namespace peril
