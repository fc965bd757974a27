#include "analysis/obstacles.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "analysis/difficulty.h"
#include "analysis/obstacle_areas.h"
#include "analysis/run_analysis.h"
#include "core/text.h"
#include "sim/recorder.h"
#include "support/scenarios.h"

namespace peril::test {
namespace {

using testing::HasSubstr;
using IdKind = ObstacleId::Kind;

// A run that counts its tries, with its analysis.
struct CountedRun {
  CountedRun(const std::string& json, std::int64_t episodes, std::uint64_t seed = 1)
      : loaded(load(json)) {
    Scenario& scenario = loaded.scenario;
    scenario.obstacle_map = map_obstacles(scenario, loaded.objects);
    results = play(scenario, {seed, episodes, 1});
    DeathSample sample;
    for (const Kill& kill : results.kills) {
      if (Death* death = sample.add(results.tally.heat.layout.nearest_index(kill.hit.position)))
        death->group = static_cast<int>(kill.episode % kGroups);
    }
    sample.finish();
    analysis = std::make_unique<RunAnalysis>(scenario, loaded.objects, results.tally, sample);
  }

  const Obstacle& worst(IdKind kind) const {
    const auto found = std::ranges::find(analysis->obstacles, kind,
                                         [](const Obstacle& obstacle) { return obstacle.id.kind; });
    return analysis->obstacles.at(found - analysis->obstacles.begin());
  }
  Jump jump() const { return worst(IdKind::jump).jump.value_or(Jump()); }
  std::int64_t sum(Measure measure) const { return results.tally.moments.sums[measure]; }
  const std::vector<Finding>& findings() const { return analysis->findings; }

  LoadedScenario loaded;
  Results results;
  std::unique_ptr<RunAnalysis> analysis;
};

// The player is 10 px wide, runs at 2 px a tick from x = 24, and jumps 76 px far in 38 ticks.
std::string runner_on(const std::string& floor, const std::string& player,
                      const std::string& more = "") {
  const std::string sky(floor.size(), '.');
  return fmt::format(
      R"({{"view": "side", "tick_rate": 60, "duration": "20 s",
      "map": {{"tile_size": 16, "rows": ["{0}", "{0}", "{0}", "{0}", "{0}", "{1}"]}},
      "player": {{"at": [24, 75], "size": 10, "speed": 2, "jump": 47.5, "gravity": 0.25,
                  "fall_speed": 20, "lives": 1, {2}}},
      "goal": [{{"reach": [{3}, 0, 16, 80]}}]{4}}})",
      sky, floor, player, 16 * (floor.size() - 1), more);
}

std::string jumps_after(int fewest, int most) {
  return fmt::format(
      R"("bot": "script", "params": {{"steps": [{{"move": "right", "ticks": [{}, {}]}},
      {{"move": "right", "ticks": 999, "jump": true}}]}})",
      fewest, most);
}

// The player can stand until x = 165, and again from x = 219.
const std::string kOnePit = "##########....##########";

TEST(Obstacles, APitIsOneFindingWithAllOfItsDeathsAndTries) {
  const CountedRun run(runner_on(kOnePit, jumps_after(50, 80)), 600);
  const Finding& first = run.findings().at(0);
  ASSERT_TRUE(first.obstacle);
  EXPECT_EQ(first.obstacle->id.kind, IdKind::pit);
  EXPECT_EQ(first.obstacle->tries(), 600);
  EXPECT_EQ(first.obstacle->harm.deaths, run.sum(Measure::deaths));
  EXPECT_DOUBLE_EQ(first.estimate.value, static_cast<double>(run.sum(Measure::deaths)) / 600);
  EXPECT_THAT(first.text, HasSubstr("who try to cross this pit fall"));
  EXPECT_EQ(std::ranges::count(run.findings(), Finding::Kind::danger_spot, &Finding::kind), 1);
}

TEST(Obstacles, TheWindowOfAJumpHoldsJustTheTakeOffsThatWin) {
  int winning_ticks = 0;
  for (int ticks = 50; ticks <= 80; ++ticks)
    winning_ticks += static_cast<int>(
        CountedRun(runner_on(kOnePit, jumps_after(ticks, ticks)), 1).sum(Measure::won));
  const Jump jump = CountedRun(runner_on(kOnePit, jumps_after(50, 80)), 200).jump();
  ASSERT_GT(winning_ticks, 5);
  EXPECT_NEAR(jump.usual_window().value_or(TakeoffWindow()).seconds * 60, winning_ticks, 1);
  EXPECT_NEAR(to_pixels(jump.gap.value_or(Vec()).x), 64, 0.1);
}

TEST(Obstacles, ADropThatNeedsNoJumpHasNoLatestTakeOff) {
  const LoadedScenario loaded = load(R"({"view": "side", "player": {"at": "name=P"},
    "map": {"rows": ["..........", ".P........", "####......", "##########"]}})");
  const auto nav_data = nav_data_of(loaded.scenario);
  const NavGraph& graph = nav_data->graph();
  ASSERT_EQ(graph.floors().size(), 2U);
  const auto [upper, lower] = std::ranges::minmax(
      graph.floors(), {}, [](const Floor& floor) { return floor.bounds.low.y; });
  const auto own = [&](const Floor& floor) -> const Floor& {
    return graph.floor_of(floor.nodes.front());
  };
  EXPECT_TRUE(
      takeoff_window(graph, own(upper), 1, own(lower), false).value_or(TakeoffWindow()).has_no_end);
}

TEST(Obstacles, AJumpTellsHowItsPlayersFail) {
  const auto only_failure = [](const std::string& json) {
    const Jump jump = CountedRun(json, 40).jump();
    const auto way = std::ranges::max_element(jump.failures) - jump.failures.begin();
    EXPECT_EQ(jump.failures[way], 40);
    return Jump::kFailureNames[way];
  };
  const auto pressing = [](const char* buttons) {
    return fmt::format(R"("bot": "recording", "params": {{"buttons": {}}})", buttons);
  };
  EXPECT_EQ(only_failure(runner_on(kOnePit, jumps_after(50, 54))), "early");
  EXPECT_EQ(only_failure(runner_on(kOnePit, jumps_after(75, 80))), "no_jump");
  EXPECT_EQ(only_failure(runner_on(kOnePit, pressing(R"([["R", 66], ["RJ", 12], ["", 99]])"))),
            "short");
  EXPECT_EQ(only_failure(runner_on("##########..#.......", jumps_after(66, 68))), "long");
  EXPECT_EQ(only_failure(runner_on(kOnePit, jumps_after(64, 68), R"(,
    "brains": {"bat": {"body": {"hurts_on_touch": true, "flies": true}, "states": {"s": {"waits": true}}}},
    "enemies": [{"brain": "bat", "at": [192, 30], "size": 20}])")),
            "hit_in_air");
}

TEST(Obstacles, ToWalkIntoSpikesIsToMissTheJumpOverThem) {
  const CountedRun run(
      runner_on(std::string(24, '#'), jumps_after(90, 99),
                R"(, "things": [{"id": "spikes", "type": "hazard", "at": [164, 74, 24, 6]}])"),
      20);
  EXPECT_EQ(run.worst(IdKind::hazard).jump.value_or(Jump()).failures[Jump::kNoJump], 20);
}

TEST(Obstacles, AKillZoneUnderAWholeLevelIsToldAsItsJumps) {
  const CountedRun run(
      runner_on("######....###....###..##", R"("params": {"skill": 0.3})",
                R"(, "things": [{"id": "void", "type": "hazard", "at": [0, 90, 384, 6]}])"),
      200);
  EXPECT_TRUE(run.worst(IdKind::hazard).is_told_by_others);
  for (const Finding& finding : std::span(run.findings()).first(2)) {
    ASSERT_TRUE(finding.obstacle);
    EXPECT_EQ(finding.obstacle->id.kind, IdKind::jump);
    EXPECT_THAT(finding.text, HasSubstr("who try this jump"));
  }
}

std::string corridor(const std::string& player, const std::string& rules,
                     const std::string& body = "") {
  return fmt::format(
      R"({{"map": {{"rows": ["P...................e.........X"]}}, "duration": "20 s",
      "player": {{"at": "name=P", "bot": "script", "lives": 1, "grace": 0, {}
                  "params": {{"steps": [{{"ticks": [1, 30]}}, {{"go_to": "name=X"}}]}}}},
      "goal": [{{"reach": "name=X"}}], "enemies": [{{"id": "imp", "brain": "b", "at": "name=e"}}],
      "brains": {{"b": {{"body": {{{}}}, "states": {{"s": {{"waits": true, "rules": [{}]}}, "spent": {{"waits": true}}}}}}}}}})",
      player, body, rules);
}

TEST(Obstacles, DamageThatKillsNobodyIsAFindingWithAPlace) {
  const CountedRun run(
      corridor(R"("health": 6,)", R"({"if": {"near": 15}, "do": {"blast": 30}, "goto": "spent"})",
               R"("damage": 5)"),
      100);
  const Finding& first = run.findings().at(0);
  EXPECT_EQ(first.kind, Finding::Kind::danger_spot);
  EXPECT_THAT(first.text, HasSubstr("All who meet this enemy are hurt"));
  EXPECT_THAT(first.text, HasSubstr("5 for each try, and kills nobody"));
  EXPECT_EQ(first.cells.at(0), 20);
}

TEST(Obstacles, BeingWatchedWithoutABreakIsOneSighting) {
  const CountedRun run(corridor("", R"({"if": {"sees": 200}, "do": "turn_toward"})"), 100);
  EXPECT_EQ(run.sum(Measure::sightings), 100);
  EXPECT_EQ(run.results.tally.heat.player_spotted[13], 100);
  EXPECT_EQ(run.findings().at(0).kind, Finding::Kind::spotted);
  EXPECT_EQ(run.worst(IdKind::enemy).tries(), 100);
  EXPECT_EQ(run.findings().at(1).title, "The enemy \"imp#20_0\" never hurts");
}

TEST(Obstacles, ARoomWhoseEnemiesShareTheKillsIsOneFinding) {
  const CountedRun run(R"({"duration": "20 s", "map": {"rows": [
      "##############.....##############",
      "##############.....##############",
      "P.............a.b.c............X#",
      "##############.....##############",
      "#################################",
      "................................."]},
    "zones": {"vault": [420, 0, 150, 120]}, "goal": [{"reach": "name=X"}],
    "player": {"at": "name=P", "bot": "script", "lives": 1, "params": {"steps": [{"go_to": "name=X"}]}},
    "brains": {"mine": {"states": {"s": [{"if": {"all": [{"near": 9}, {"chance": 3}]}, "do": {"blast": 30}}]}}},
    "enemies": [{"id": "mine", "brain": "mine", "at": ["name=a", "name=b", "name=c"]}]})",
                       400);
  EXPECT_EQ(run.findings().at(0).title, "The room \"vault\"");
  EXPECT_EQ(run.worst(IdKind::room).tries(), 400);
  EXPECT_EQ(run.worst(IdKind::room).harm.deaths, run.sum(Measure::deaths));
}

TEST(Obstacles, TheCountsAreTheSameWithShortcutsOrWithout) {
  for (const Path& file : shipped_scenarios()) {
    LoadedScenario loaded = load_scenario(file);
    loaded.scenario.obstacle_map = map_obstacles(loaded.scenario, loaded.objects);
    Recorder recorder(loaded.scenario);
    Episode plain(loaded.scenario, recorder, Simulator::Mode::plain);
    for (int number = 0; number < 4; ++number) recorder.play(plain, 1, number);
    EXPECT_TRUE(recorder.tally().obstacles == play(loaded.scenario, {1, 4, 2}).tally.obstacles)
        << file;
  }
}

TEST(Difficulty, ASpikeIsSurelyFarAboveItsNeighbours) {
  const auto spikes = [](const std::vector<std::int64_t>& failures, std::int64_t tries) {
    std::vector<Estimate> risks;
    risks.reserve(failures.size());
    for (const std::int64_t count : failures) risks.push_back(share_of(count, tries));
    return std::ranges::count(spikes_in(risks), true);
  };
  EXPECT_EQ(spikes({50, 60, 400, 55, 70}, 1000), 1);
  EXPECT_EQ(spikes({1, 1, 4, 1, 1}, 10), 0);
  EXPECT_EQ(spikes({100, 120, 140, 160, 180}, 1000), 0);
}

// Each mine strikes with the same small chance in each tick, anywhere in its part of the hall.
TEST(Calibration, AnEvenRiskGivesAFalseHotSpotInUnderOneRunOfTwenty) {
  constexpr int kRuns = 100;
  for (const int mines : {1, 6}) {
    std::vector<std::string> enemies;
    std::vector<std::string> brains;
    for (int mine = 0; mine < mines; ++mine) {
      enemies.push_back(fmt::format(R"({{"id": "m{0}", "at": [{1}, 75], "brain": "mine{0}"}})",
                                    mine, 720 / mines * mine + 360 / mines));
      brains.push_back(fmt::format(
          R"("mine{}": {{"states": {{"s": [{{"if": {{"all": [{{"in_zone": [{}, 0, {}, 150]}}, {{"chance": 0.3}}]}}, "do": {{"blast": 9999}}}}]}}}})",
          mine, 720 / mines * mine, 720 / mines));
    }
    const std::string json = fmt::format(
        R"({{"map": {{"rows": ["{0}", "{0}", "{0}", "{0}", "{0}"]}}, "duration": "15 s",
        "player": {{"at": [345, 75], "size": 1, "speed": 8, "bot": "random", "grace": 0}},
        "brains": {{{1}}}, "enemies": [{2}]}})",
        std::string(24, '.'), joined(brains, ", "), joined(enemies, ", "));
    int false_runs = 0;
    for (int seed = 0; seed < kRuns; ++seed) {
      const CountedRun run(json, seed % 2 == 0 ? 60 : 400, seed);
      ASSERT_GT(run.sum(Measure::deaths), 30);
      false_runs +=
          std::ranges::count(run.findings(), Finding::Kind::danger_spot, &Finding::kind) > 0 ? 1
                                                                                             : 0;
    }
    fmt::print("{} mines: a false hot spot in {} of {} runs\n", mines, false_runs, kRuns);
    EXPECT_LT(false_runs, kRuns / 20);
  }
}

}  // namespace
}  // namespace peril::test
