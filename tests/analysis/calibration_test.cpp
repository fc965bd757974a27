#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>

#include "analysis/change.h"
#include "analysis/map_change.h"
#include "support/planted.h"
#include "support/scenarios.h"

// These print the figures of docs/analysis.md.
namespace peril::test {
namespace {

constexpr int kTrials = 2000;

// A respawn is short of grace and beside a walker, so deaths come in runs.
constexpr std::string_view kYard = R"({
  "map": {"rows": ["##########", "#Pg....#X#", "#..#...#.#", "#g...g...#", "#..#...#.#", "##########"]},
  "duration": 240, "zones": {"exit": [150, 30, 60, 30]}, "goal": [{"reach": "exit"}],
  "player": {"at": "name=P", "bot": "random", "lives": 6, "grace": 6, "speed": 7},
  "enemies": [{"id": "w", "brain": "walker", "at": "name=g"}]
})";

struct Coverage {
  int held = 0;
  int trials = 0;

  void add(const Estimate& estimate, double truth) {
    ++trials;
    held += estimate.low <= truth && truth <= estimate.high.value_or(HUGE_VAL) ? 1 : 0;
  }
  double share() const { return 1.0 * held / trials; }
};

struct Range {
  double least = 1;
  double most = 0;

  void add(double share) { *this = {std::min(least, share), std::max(most, share)}; }
  void print(std::string_view what) const {
    fmt::print("{}: {:.1f}% to {:.1f}%\n", what, 100 * least, 100 * most);
  }
};

// As many episodes as all the trials have together.
Tally truth_of(const Scenario& scenario) { return play(scenario, {kTrials + 1, 400'000}).tally; }

TEST(Calibration, IntervalsOfMetricsAndCellsCoverTheTruthOfAPlayedLevel) {
  constexpr int kEpisodes = 200;
  const Scenario scenario = load(kYard).scenario;
  const Tally truth = truth_of(scenario);
  const std::vector<Metric> true_metrics = metrics_of(scenario, truth.moments);
  std::vector<Coverage> metrics(true_metrics.size());
  std::vector<Coverage> cells(truth.heat.layout.size());
  for (int trial = 0; trial < kTrials; ++trial) {
    const Tally tally = play(scenario, {static_cast<std::uint64_t>(trial), kEpisodes, 1}).tally;
    const std::vector<Metric> found = metrics_of(scenario, tally.moments);
    for (std::size_t i = 0; i < found.size(); ++i)
      metrics[i].add(found[i].estimate, true_metrics.at(i).estimate.value);
    const Danger danger(tally.heat, tally.grouped, scenario.world_def.grid);
    for (int cell = 0; cell < std::ssize(cells); ++cell) {
      if (danger.exposure(cell) > 0)
        cells[cell].add(danger.cell_estimate(cell),
                        30.0 * static_cast<double>(truth.heat.player_deaths[cell]) /
                            static_cast<double>(truth.heat.exposed_ticks[cell]));
    }
  }
  Range of_metrics;
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    if (true_metrics[i].estimate.value == 0) continue;
    EXPECT_NEAR(metrics[i].share(), 0.95, 0.02) << true_metrics[i].name;
    of_metrics.add(metrics[i].share());
  }
  Range busy;
  Range quiet;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const bool is_busy = truth.heat.player_deaths[cell] * kEpisodes >= 20 * truth.moments.episodes;
    if (cells[cell].trials > kTrials / 2) (is_busy ? busy : quiet).add(cells[cell].share());
  }
  of_metrics.print("metrics");
  busy.print("cells that expect 20 deaths");
  quiet.print("other cells");
  EXPECT_TRUE(busy.least >= 0.93 && busy.most >= 0.93 && busy.most <= 0.97);
  EXPECT_TRUE(quiet.least >= 0.93 && quiet.most >= 0.93);
}

TEST(Calibration, IntervalsOfCellsCoverAPlantedDangerThatComesInBursts) {
  constexpr int kEpisodes = 320;
  std::vector<Plant> plants;
  for (const double deaths : {0.1, 1.0, 4.0, 10.0, 25.0, 80.0, 400.0}) {
    for (const int burst : {1, 2})
      plants.push_back({{static_cast<int>(plants.size()), 0}, 0.5, 60, deaths / kEpisodes, burst});
  }
  std::vector<Coverage> cells(plants.size());
  Random random(1);
  for (int trial = 0; trial < kTrials; ++trial) {
    const Planted planted({std::string(plants.size(), '.')}, plants, kEpisodes, random);
    const Danger danger = planted.danger();
    for (int cell = 0; cell < std::ssize(plants); ++cell)
      cells[cell].add(danger.cell_estimate(cell), plants[cell].danger);
  }
  Range busy;
  Range quiet;
  for (std::size_t cell = 0; cell < plants.size(); ++cell)
    (plants[cell].danger * kEpisodes >= 20 ? busy : quiet).add(cells[cell].share());
  busy.print("planted cells that expect 20 deaths");
  quiet.print("other planted cells");
  EXPECT_GE(busy.least, 0.93);
  EXPECT_LE(busy.most, 0.97);
  EXPECT_GE(quiet.least, 0.93);
}

TEST(Calibration, TheIntervalOfAChangeCoversTheTruthPairedOrNot) {
  const Scenario slow = load(kYard).scenario;
  const Scenario fast = load(kYard, {"enemies.w.params.speed=3"}).scenario;
  const std::vector<Metric> from = metrics_of(slow, truth_of(slow).moments);
  const std::vector<Metric> to = metrics_of(fast, truth_of(fast).moments);
  std::vector<Coverage> paired(from.size());
  std::vector<Coverage> apart(from.size());
  std::vector<Result> earlier = play(slow, {kTrials + 2, 150, 1}).results;
  for (std::uint64_t trial = 0; trial < kTrials; ++trial) {
    const std::vector<Result> after = play(fast, {trial, 200, 1}).results;
    const std::vector<MetricChange> unpaired = changes_of(from, earlier, after, false);
    earlier = play(slow, {trial, 150, 1}).results;
    const std::vector<MetricChange> changes = changes_of(from, earlier, after, true);
    for (std::size_t i = 0; i < from.size(); ++i) {
      paired[i].add(changes.at(i).metric.estimate, to[i].estimate.value - from[i].estimate.value);
      apart[i].add(unpaired.at(i).metric.estimate, to[i].estimate.value - from[i].estimate.value);
    }
  }
  Range range;
  for (std::size_t i = 0; i < from.size(); ++i) {
    for (const Coverage& coverage : {paired[i], apart[i]}) {
      if (from[i].estimate.value > 0) range.add(coverage.share());
    }
  }
  range.print("changes of metrics");
  EXPECT_GE(range.least, 0.93);
  EXPECT_LE(range.most, 0.99);
}

TEST(Calibration, OtherLuckShowsAChangedRegionInAtMostOneComparisonOfTwenty) {
  const Scenario scenario = load(kYard).scenario;
  const Scenario renamed = load(kYard, {"enemies.w.id=v"}).scenario;
  const LevelInfo level_info = level_info_of(scenario, {});
  constexpr std::uint64_t kComparisons = 1000;
  std::array<int, 3> alarms{};
  for (std::uint64_t seed = 0; seed < kComparisons; ++seed) {
    const Tally before = play(scenario, {seed, 200, 1}).tally;
    const std::uint64_t other = seed + kComparisons;
    alarms[0] += map_changes(level_info, before, play(scenario, {other, 200, 1}).tally, false)
                         .front()
                         .regions.empty()
                     ? 0
                     : 1;
    alarms[1] += map_changes(level_info, before, play(scenario, {other, 20, 1}).tally, false)
                         .front()
                         .regions.empty()
                     ? 0
                     : 1;
    alarms[2] += map_changes(level_info, before, play(renamed, {seed, 200, 1}).tally, true)
                         .front()
                         .regions.empty()
                     ? 0
                     : 1;
  }
  fmt::print("false regions in {} comparisons: {} of two seeds, {} of unequal runs, {} paired\n",
             kComparisons, alarms[0], alarms[1], alarms[2]);
  for (const int count : alarms) EXPECT_LE(count, kComparisons / 20);
}

TEST(Calibration, EvenDangerGivesASpotInAtMostOneRunOfTwenty) {
  const std::vector<std::string> room(12, std::string(16, '.'));
  constexpr int kRuns = 150;
  int alarms = 0;
  Random random(7);
  for (const double danger : {0.005, 0.05, 0.5}) {
    for (int run = 0; run < kRuns; ++run)
      alarms += Planted(room, everywhere(room, {.visits = 0.3, .danger = danger}), 128, random)
                        .findings()
                        .empty()
                    ? 0
                    : 1;
  }
  fmt::print("runs with a false finding: {} of {}\n", alarms, 3 * kRuns);
  EXPECT_LE(alarms, 3 * kRuns / 20);
}

}  // namespace
}  // namespace peril::test
