#include "learn/heat_trial.h"

#include <algorithm>
#include <array>
#include <utility>

#include "learn/fairness.h"

namespace peril {
namespace {

// Most plans are plainly better or worse after the first few episodes.
constexpr std::array<std::int64_t, 4> kTrialEpisodes{50, 100, 200, 400};
constexpr double kDecisiveErrors = 2.5;  // standard errors

bool is_no_weaker(const Scenario& scenario, Entrant& plain, Entrant& planned) {
  for (const std::int64_t episodes : kTrialEpisodes) {
    plain.extend_to(episodes);
    planned.extend_to(episodes);
    const Mean cost = paired_rise(plain.results(), planned.results(), cost_of_a_try(scenario));
    const Mean wins = paired_rise(plain.results(), planned.results(), score_of(Measure::won));
    const bool is_no_worse = cost.value >= 0 && wins.value <= 0;
    if (cost.value < -kDecisiveErrors * cost.error) return false;
    if (episodes == kTrialEpisodes.back() ||
        (is_no_worse && cost.value > kDecisiveErrors * cost.error))
      return is_no_worse;
  }
  return false;
}

LearnedPolicy part_of(LearnedPolicy plan, KeptOfPlan part) {
  for (EnemyPolicy& policy : plan.enemies) {
    if (part == KeptOfPlan::tactics || part == KeptOfPlan::nothing) policy.post.reset();
    if (part == KeptOfPlan::posts || part == KeptOfPlan::nothing) policy.reads_heat = false;
  }
  return plan;
}

}  // namespace

KeptOfPlan keep_what_helps(const Scenario& scenario, LearnedPolicy& plan, int threads) {
  const SearchContext context{{.threads = threads}};
  Evaluator evaluator(context, 0);
  const auto entrant_of = [&](const LearnedPolicy& policy) {
    return Entrant([&](std::int64_t first, std::int64_t episodes) {
      return evaluator.play(scenario, &policy, context.seed_for("trying heat"), episodes, first);
    });
  };
  const LearnedPolicy nothing = part_of(plan, KeptOfPlan::nothing);
  if (plan.enemies == nothing.enemies) return KeptOfPlan::all;
  Entrant plain = entrant_of(nothing);
  std::vector<std::vector<EnemyPolicy>> tried{nothing.enemies};
  for (const KeptOfPlan kept : {KeptOfPlan::all, KeptOfPlan::posts, KeptOfPlan::tactics}) {
    LearnedPolicy part = part_of(plan, kept);
    if (std::ranges::count(tried, part.enemies) > 0) continue;
    tried.push_back(part.enemies);
    if (Entrant planned = entrant_of(part); !is_no_weaker(scenario, plain, planned)) continue;
    plan = std::move(part);
    return kept;
  }
  plan = nothing;
  return KeptOfPlan::nothing;
}

}  // namespace peril
