#include "learn/race.h"

#include <gmock/gmock.h>

#include "core/random.h"
#include "learn/fairness.h"
#include "support/scenarios.h"

namespace peril::test {
namespace {

// Each episode has one luck, which all candidates share.
std::vector<Result> winning(double share, std::int64_t first, std::int64_t episodes) {
  std::vector<Result> results;
  for (std::int64_t number = first; number < first + episodes; ++number) {
    Result& result = results.emplace_back(Result{number});
    result.measures[Measure::won] = Random(mix64(number)).chance(rounded(share * kWhole)) ? 1 : 0;
  }
  return results;
}

TEST(Race, ItFindsTheBestWithinItsBudgetAndDropsTheWorstEarly) {
  std::vector<Entrant> entrants;
  for (const double share : {0.1, 0.5, 0.2, 0.9, 0.3, 0.8, 0.4, 0.15, 0.25})
    entrants.emplace_back(
        [=](auto first, auto episodes) { return winning(share, first, episodes); });
  std::vector<Entrant*> field;
  field.reserve(entrants.size());
  for (Entrant& entrant : entrants) field.push_back(&entrant);
  const std::vector<std::size_t> order = race(field, 900, 1, [&](std::size_t index) {
    return -mean_score(entrants[index].results(), score_of(Measure::won)).value;
  });
  EXPECT_THAT(std::span(order).first(2), testing::ElementsAre(3, 5));
  std::size_t played = 0;
  for (const Entrant& entrant : entrants) played += entrant.results().size();
  EXPECT_LE(played, 900U);
  EXPECT_GT(entrants[3].results().size(), 10 * entrants[0].results().size());
}

TEST(Race, ACandidateThatChangesNothingIsEstimatedAtTheBaseline) {
  const std::vector<Result> baseline = winning(0.5, 0, 1000);
  const std::vector<Result> few = winning(0.5, 0, 7);
  EXPECT_NEAR(estimate_beside({}, few, baseline).value,
              mean_score(baseline, score_of(Measure::won)).value, 0.02);
}

TEST(Fairness, EachRuleRefusesWhatBreaksIt) {
  const LoadedScenario loaded = load(
      R"({"map": {"rows": ["P.X"]}, "player": {"at": "name=P"}, "goal": [{"reach": "name=X"}]})");
  const auto played = [](double wins, int deaths, int at_spawn = 0) {
    std::vector<Result> results = winning(wins, 0, 400);
    for (Result& result : results) {
      result.measures[Measure::deaths] = deaths;
      result.measures[Measure::spawn_deaths] = result.episode % 10 == 0 ? at_spawn : 0;
    }
    return results;
  };
  const auto verdict = [&](double expert_before, const Assessment& after) {
    return unfairness_of(loaded.scenario,
                         {played(0.9, 1), played(expert_before, 0), played(0.9, 1)}, after,
                         Strictness::measuring);
  };
  EXPECT_EQ(verdict(1, {played(0.2, 2), played(0.4, 1), played(0.3, 2)}), Unfairness::none);
  EXPECT_EQ(verdict(1, {played(0.2, 2), played(0.1, 1), played(0.3, 2)}), Unfairness::expert_loses);
  EXPECT_EQ(verdict(0.1, {played(0.2, 2), played(0.1, 1), played(0.3, 2)}), Unfairness::none);
  EXPECT_EQ(verdict(1, {played(0.2, 2, 1), played(0.4, 1), played(0.3, 2)}),
            Unfairness::spawn_deaths);
  EXPECT_EQ(verdict(1, {played(0.2, 2), played(0.4, 1), played(0.9, 1)}),
            Unfairness::player_adapts);
}

}  // namespace
}  // namespace peril::test
