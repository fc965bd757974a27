#include "learn/suggest/suggest.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "learn/fairness.h"
#include "learn/suggest/edit_search.h"

namespace peril {
namespace {

constexpr double kRunsInAll = 19;
// The search stops this many runs short, since its last steps may cost more than it expects.
constexpr double kSpareRuns = 1;
constexpr std::size_t kSuggestions = 3;
// An edit that would surely miss the target in another run counts as this much larger.
constexpr double kRankOfAMiss = 25;

class Suggester {
 public:
  Suggester(const LoadedScenario& loaded, const MetricTarget& target, const SearchContext& context)
      : loaded_(&loaded), evaluator_(context, kRunsInAll), result_{target} {}

  Suggestions run(const Locks& locks) {
    const Mapping before = measure(loaded_->scenario);
    result_.metrics = metrics_in(before.results);
    result_.heat = before.heat;
    result_.is_harmless = std::ranges::none_of(before.results, [](const Result& result) {
      return result.measures[Measure::damage] + result.measures[Measure::deaths] > 0;
    });
    result_.before = value_of(target().metric.formula, before.results);
    evaluator_.report(fmt::format("As it is, the level's {} is {}", target().words(),
                                  target().text_of(result_.before)));
    result_.is_needless = target().miss(result_.before) <= EditSearch::kAim;
    if (!result_.is_needless) search(locks, before.results);
    result_.episodes_played = evaluator_.episodes_played();
    result_.ticks_played = evaluator_.ticks_played();
    return std::move(result_);
  }

 private:
  const MetricTarget& target() const { return result_.target; }
  const Batch& batch() const { return evaluator_.context().batch; }

  Mapping measure(const Scenario& scenario) {
    return evaluator_.map(scenario, nullptr, batch().seed, batch().episodes);
  }

  std::vector<Metric> metrics_in(const Results& results) const {
    return metrics_of(loaded_->scenario, moments_of(results, loaded_->scenario.goal.size()));
  }

  // A metric with no value before, such as the time to win a hopeless level, counts as 0 there.
  MetricChange change_between(const Results& before, const Results& after) const {
    const std::vector<MetricChange> changes = changes_of({target().metric}, before, after, true);
    if (!changes.empty()) return changes.front();
    const double value = value_of(target().metric.formula, after);
    MetricChange change{target().metric, 0, value};
    change.metric.estimate = {value, value};
    return change;
  }

  // Returns the chance that another run would find the metric outside the target's tolerance.
  double chance_to_miss(const Results& results) const {
    const Mean known = estimate_beside(target().metric.formula, results, results);
    const double runs = static_cast<double>(results.size()) / static_cast<double>(Batch().episodes);
    const double spread = known.error * std::sqrt(1 + runs);
    const double room = (1 - target().miss(known.value)) * target().tolerance();
    return chance_above_zero(-room, spread);
  }

  void search(const Locks& locks, const Results& before) {
    EditSearch search(*loaded_, locks, target(), evaluator_,
                      target().is_easier_than(result_.before));
    const std::vector<EditedLevel*> found = search.run(kRunsInAll - kSpareRuns, kSuggestions);
    result_.ideas_tried = search.ideas_tried();
    if (!found.empty()) evaluator_.report("Measuring the best on fresh seeds");
    std::vector<std::pair<std::pair<bool, double>, Suggestion>> ranked;
    for (EditedLevel* level : found) {
      if (!ranked.empty() && evaluator_.runs_spent() + evaluator_.cost_of_a_run() > kRunsInAll)
        break;
      Results all = level->results();
      std::optional<Suggestion> suggestion = measured(*level, before, all);
      if (!suggestion) continue;
      const bool is_met = target().is_met_by(suggestion->effect.after);
      const double rank = is_met ? search.rank_of(*level) + kRankOfAMiss * chance_to_miss(all)
                                 : target().miss(suggestion->effect.after);
      ranked.emplace_back(std::pair{!is_met, rank}, std::move(*suggestion));
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    for (auto& entry : ranked) result_.best.push_back(std::move(entry.second));
  }

  // Returns nothing for an edit that leaves the level unwon, or does not clearly bring it nearer.
  // The fresh episodes are appended to `all`.
  std::optional<Suggestion> measured(const EditedLevel& level, const Results& before,
                                     Results& all) {
    const WorkingCopy copy = level.working_copy();
    Suggestion suggestion{
        .size = level.size(), .edited = copy.load(), .scenario_changes = copy.scenario_changes()};
    Mapping after = measure(suggestion.edited.scenario);
    all.insert(all.end(), after.results.begin(), after.results.end());
    suggestion.effect = change_between(before, after.results);
    const bool is_won = mean_score(after.results, score_of(Measure::won)).value > 0;
    if ((!is_won && !loaded_->scenario.goal.empty()) ||
        (!suggestion.effect.is_clear() && !std::isnan(result_.before)) ||
        target().miss(suggestion.effect.after) >= target().miss(result_.before))
      return std::nullopt;
    suggestion.metrics = metrics_in(after.results);
    suggestion.heat = std::move(after.heat);
    for (const auto& [change, is_in_level] : level.changes())
      suggestion.parts.push_back(
          {std::string(change->kind_name()), change->text, change->areas, is_in_level});
    const auto in_level =
        std::ranges::count(suggestion.parts, true, &Suggestion::Part::is_in_level);
    if (in_level == 0) {
      suggestion.worth_of_scenario = suggestion.effect;
    } else if (in_level < std::ssize(suggestion.parts)) {
      const Results alone = evaluator_.play(copy.load_level_alone().scenario, nullptr, batch().seed,
                                            (batch().episodes + 1) / 2);
      after.results.resize(alone.size());
      suggestion.worth_of_scenario = change_between(alone, after.results);
    }
    return suggestion;
  }

  const LoadedScenario* loaded_;
  Evaluator evaluator_;
  Suggestions result_;
};

}  // namespace

Suggestions suggest(const LoadedScenario& loaded, const MetricTarget& target, const Locks& locks,
                    const SearchContext& context) {
  return Suggester(loaded, target, context).run(locks);
}

}  // namespace peril
