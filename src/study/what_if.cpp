#include "study/what_if.h"

#include <cmath>
#include <utility>

#include "core/error.h"
#include "core/text.h"

namespace peril {
namespace {

// A share of episodes this near 0 or 1 leaves no room to tell the parts apart.
constexpr double kMinShareMargin = 0.05;

struct ResultSink final : Sink {
  explicit ResultSink(const WhatIfPlan& what_if) : plan(what_if) {}

  std::vector<Result> play(const Scenario& scenario) {
    play_batch(scenario, plan.batch, *this);
    return std::exchange(collected, {});
  }
  void take(std::span<const Kill> /*kills*/, std::span<const Result> results) override {
    collected.insert(collected.end(), results.begin(), results.end());
    plan.on_progress(played += std::ssize(results));
  }

  const WhatIfPlan& plan;
  std::vector<Result> collected;
  std::int64_t played = 0;
};

std::string ranking_metric(const Scenario& scenario, const std::vector<Result>& results) {
  const Measures sums = moments_of(results, scenario.goal.size()).sums;
  const auto share = [&](Measure measure) {
    return static_cast<double>(sums[measure]) / static_cast<double>(results.size());
  };
  if (share(Measure::caught) < kMinShareMargin) {
    if (sums[Measure::damage] > sums[Measure::deaths] * scenario.player.def.health)
      return "damage_taken";
    if (share(Measure::spotted) >= kMinShareMargin) return "times_spotted";
  }
  if (scenario.goal.empty() || share(Measure::won) < kMinShareMargin) return "deaths_per_minute";
  if (share(Measure::won) <= 1 - kMinShareMargin) return "win_rate";
  return scenario.player.def.health > 1 ? "damage_taken" : "deaths_per_episode";
}

}  // namespace

WhatIf play_what_if(const WhatIfPlan& plan) {
  const Scenario whole = plan.load();
  const std::vector<Metric> metrics = metrics_for(whole);
  if (!plan.metric.empty() && index_named(metrics, plan.metric) < 0)
    throw InputError("--metric: " + unknown("metric", plan.metric, names_of(metrics)));
  ResultSink sink(plan);
  const std::vector<Result> results = sink.play(whole);
  WhatIf what_if{plan.metric.empty() ? ranking_metric(whole, results) : plan.metric,
                 plan.batch.episodes};
  for (const Ablation& ablation : plan.ablations) {
    Scenario scenario = plan.load();
    const bool changes_goal = leave_out(scenario, ablation);
    what_if.results.push_back(
        {ablation, changes_goal, changes_of(metrics, sink.play(scenario), results, true)});
  }
  const Formula& formula = metrics[index_named(metrics, what_if.metric)].formula;
  const double harder = formula.count == Measure::won ? -1 : 1;
  std::ranges::stable_sort(what_if.results, std::greater<>(), [&](const AblationResult& result) {
    const MetricChange* change = change_named(result.changes, what_if.metric);
    return change ? harder * change->metric.estimate.value : -HUGE_VAL;
  });
  return what_if;
}

}  // namespace peril
