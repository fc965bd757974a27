#include "learn/evaluator.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/hash.h"

namespace peril {
namespace {

// A search with a smaller share than this could tell no two candidates apart.
constexpr std::int64_t kFewestEpisodesInARun = 300;
// A tick of play takes about as long as this many that the bot plays ahead.
constexpr double kImaginedTicksInATick = 10;

}  // namespace

std::int64_t SearchContext::episodes_in(double runs) const {
  return std::llround(runs * static_cast<double>(std::max(batch.episodes, kFewestEpisodesInARun)));
}

std::uint64_t SearchContext::seed_for(std::string_view purpose, int round) const {
  return hash_combine(batch.seed, hash_of(purpose), round);
}

Evaluator::Evaluator(const SearchContext& context, double budget_in_runs)
    : context_(&context), budget_(context.episodes_in(budget_in_runs)) {}

void Evaluator::report(const std::string& sentence) const {
  if (context_->on_step) context_->on_step(sentence);
}

Results Evaluator::play(const Scenario& scenario, const LearnedPolicy* policy, std::uint64_t seed,
                        std::int64_t episodes, std::int64_t first) {
  is_journaled_ = context_->journal != nullptr;
  if (is_journaled_) count(context_->journal->results_of(batch_));
  const std::int64_t known = std::ssize(results_);
  if (known < episodes)
    run(scenario, policy, {seed, episodes - known, context_->batch.threads, first + known});
  return end_batch();
}

Mapping Evaluator::map(const Scenario& scenario, const LearnedPolicy* policy, std::uint64_t seed,
                       std::int64_t episodes) {
  Journal* journal = context_->journal;
  std::optional<Mapping> mapping = journal ? journal->mapping_of(batch_) : std::nullopt;
  if (mapping) {
    count(mapping->results);
  } else {
    Tally tally = run(scenario, policy, {seed, episodes, context_->batch.threads});
    mapping = {results_, std::move(tally.heat), tally.digest};
    if (journal) journal->add(batch_, *mapping);
  }
  end_batch();
  return std::move(*mapping);
}

Evaluator::Survey Evaluator::survey(const Scenario& scenario, std::uint64_t seed,
                                    std::int64_t episodes) {
  Survey survey;
  survey.tally = run(scenario, nullptr, {seed, episodes, context_->batch.threads});
  survey.results = end_batch();
  return survey;
}

double Evaluator::cost_of_a_run() const {
  if (usual_work_ == 0) return 1;
  return std::max(1.0, work_ / static_cast<double>(episodes_) / usual_work_);
}

double Evaluator::runs_spent() const {
  return cost_of_a_run() * static_cast<double>(episodes_) /
         static_cast<double>(context_->episodes_in(1));
}

std::int64_t Evaluator::episodes_for(double runs) const {
  return context_->episodes_in(runs / cost_of_a_run());
}

Tally Evaluator::run(const Scenario& scenario, const LearnedPolicy* policy, const Batch& batch) {
  WorkerPool pool(scenario, policy);
  pool.play(batch, *this);
  return pool.take_total();
}

void Evaluator::take(std::span<const Kill> /*kills*/, std::span<const Result> results) {
  if (is_journaled_) context_->journal->add(batch_, results);
  count(results);
}

void Evaluator::count(std::span<const Result> results) {
  results_.insert(results_.end(), results.begin(), results.end());
  episodes_ += std::ssize(results);
  for (const Result& result : results) {
    ticks_ += result.measures[Measure::ticks];
    work_ += static_cast<double>(result.measures[Measure::ticks]) +
             static_cast<double>(result.ticks_imagined) / kImaginedTicksInATick;
  }
  if (context_->on_progress && episodes_ > 0)
    context_->on_progress(episodes_, std::max(episodes_, budget_));
}

Results Evaluator::end_batch() {
  // A bot with no way to its goal only stands, which says nothing of what playing the level costs.
  const auto plays = [](const Result& result) { return result.measures[Measure::stranded] == 0; };
  if (batch_++ == 0 && std::ranges::any_of(results_, plays))
    usual_work_ = work_ / static_cast<double>(episodes_);
  is_journaled_ = false;
  return std::exchange(results_, {});
}

}  // namespace peril
