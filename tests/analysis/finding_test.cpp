#include <gmock/gmock.h>

#include "analysis/phrase.h"
#include "files/json/json.h"
#include "support/files.h"
#include "support/planted.h"

namespace peril::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using Kind = Finding::Kind;

TEST(Findings, ABusySpotWithManyDeathsOutranksARarelyVisitedDeadlyOne) {
  const std::vector<std::string> room(9, std::string(20, '.'));
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    std::vector<Plant> plants = everywhere(room, {.visits = 0.2, .danger = 0.002});
    plants[4 * 20 + 3] = {{3, 4}, 1, 150, 0.05};
    plants[4 * 20 + 16] = {{16, 4}, 0.03, 30, 1};
    Random random(seed);
    const Planted planted(room, plants, 1000, random);
    const Counts& deaths = planted.tally.heat.player_deaths;
    ASSERT_GT(deaths[planted.index({3, 4})], 4 * deaths[planted.index({16, 4})]);
    const std::vector<Finding> findings = planted.findings();
    const std::vector<Finding> spots = of_kind(findings, Kind::danger_spot);
    ASSERT_GE(spots.size(), 2) << seed;
    EXPECT_EQ(findings[0].cells[0], planted.index({3, 4})) << seed;
    EXPECT_THAT(spots[1].cells, Contains(planted.index({16, 4}))) << seed;
  }
}

TEST(Findings, AWideDeadlyFieldIsFoundThoughNoCellOfItSawMuchPlay) {
  const std::vector<std::string> room(8, std::string(24, '.'));
  std::vector<Plant> plants = everywhere(room, {.danger = 0.0002});
  for (Plant& plant : plants) {
    if (plant.cell.x >= 16) plant = {plant.cell, 0.005, 30, 0.2};
  }
  Random random(1);
  const Planted planted(room, plants, 600, random);
  const std::vector<Finding> spots = of_kind(planted.findings(), Kind::danger_spot);
  ASSERT_FALSE(spots.empty());
  EXPECT_GE(planted.level_info.layout().cell_at(spots[0].cells[0]).x, 16);
}

TEST(Findings, SafeGroundStopsAtItsWallsAndIsNamedByItsZone) {
  const std::vector<std::string> rows(4, "....#........");
  std::vector<Plant> plants = everywhere(rows, {.danger = 0.05});
  for (Plant& plant : plants) plant.danger = plant.cell.x < 4 ? 0 : plant.danger;
  Random random(1);
  Planted planted(rows, plants, 300, random);
  planted.level_info.zones.push_back({"chapel", {{{0, 0}, {40 * kPixel, 40 * kPixel}}}});
  const std::vector<Finding> safe = of_kind(planted.findings(), Kind::safe_spot);
  ASSERT_EQ(safe.size(), 1);
  EXPECT_EQ(safe[0].title, "A safe area in \"chapel\"");
  EXPECT_EQ(safe[0].cells.size(), 16);
  EXPECT_THAT(safe[0].text, HasSubstr("never dies"));
}

TEST(LevelInfo, NamesAPlaceByALandmarkOnItsOwnSideOfTheWall) {
  Random random(1);
  LevelInfo level_info = Planted({"......#..", "......#.."}, {}, 0, random).level_info;
  EXPECT_EQ(level_info.name_of(5), "in the top of the map");
  level_info.landmarks = {{"\"chest\"", level_info.centre_of(7)},
                          {"\"key\"", level_info.centre_of(1)}};
  EXPECT_EQ(level_info.name_of(5), "4 tiles right of \"key\"");
  EXPECT_EQ(level_info.name_of(8), "beside \"chest\"");
  EXPECT_EQ(level_info.coordinates_of(5), "(55, 5)");
}

TEST(LevelInfo, GivesBothPartsOfADiagonalWay) {
  Random random(1);
  LevelInfo level_info = Planted({"....", "....", "....", "...."}, {}, 0, random).level_info;
  level_info.landmarks = {{"\"key\"", level_info.centre_of(15)}};
  EXPECT_EQ(level_info.name_of(4), "3 tiles left of and 2 above \"key\"");
}

class PlayedFindings : public testing::Test {
 protected:
  // The first of that kind.
  Value finding(std::string_view kind) const {
    const Value file = read_json(folder.path("out/findings.json"));
    for (const Value& item : file["findings"].items()) {
      if (item["kind"].text() == kind) return item;
    }
    return {};
  }

  Value first_finding() const {
    return read_json(folder.path("out/findings.json"))["findings"].items().at(0);
  }

  void run(const Path& scenario) const {
    ASSERT_EQ(folder.peril({"run", scenario.string(), "--episodes", "300", "--out", "out"}).code,
              0);
  }

  Scratch folder;
};

TEST_F(PlayedFindings, NameTheKillerItsPostAndAnEpisodeThatShowsIt) {
  run(project("scenarios/turret.peril.json"));
  const Value spot = finding("danger_spot");
  EXPECT_THAT(spot["text"].text(), HasSubstr(R"(It hurts by "bolt" in its state "fire")"));
  EXPECT_EQ(finding("post")["place"].text(), "at the start of \"turret\"");
  EXPECT_THAT(finding("post")["text"].text(), HasSubstr("tiles away"));
  const std::string episode = std::to_string(spot["example"]["episode"].integer());
  const std::string tick = std::to_string(spot["example"]["tick"].integer());
  EXPECT_THAT(spot["example"]["command"].text(),
              HasSubstr("inputs/scenario.json --seed 1 --episode " + episode));
  EXPECT_THAT(folder
                  .peril({"trace", "out/inputs/scenario.json", "--episode", episode, "--from", tick,
                          "--to", tick})
                  .out,
              AllOf(HasSubstr("player DIES"), HasSubstr("killed by turret")));
}

TEST_F(PlayedFindings, TellOfSpawnDeathsTheWorstEnemyAnUnmetOneAndAnEmptyWing) {
  run(folder.write("a.peril.json", R"({
    "map": {"rows": ["##########################################", "#P.a..b.................................k#", "#........................................#",
                     "##########################################", "#c.......................................#", "##########################################"]},
    "duration": "4 s", "player": {"at": "name=P", "bot": "random"},
    "things": [{"id": "key", "type": "pickup", "at": "name=k"}],
    "enemies": [{"id": "near", "brain": "guard", "at": "name=a", "params": {"direction": "left"}},
                {"id": "far", "brain": "walker", "at": "name=b", "params": {"direction": "left"}},
                {"id": "caged", "brain": "walker", "at": "name=c"}]})"));
  const Value metrics = read_json(folder.path("out/summary.json"))["metrics"];
  EXPECT_NEAR(
      finding("spawn_deaths")["share_of_deaths"]["value"].number(),
      metrics["spawn_deaths"]["value"].number() / metrics["deaths_per_episode"]["value"].number(),
      1e-6);
  EXPECT_THAT(first_finding()["title"].text(), HasSubstr("near"));
  EXPECT_TRUE(finding("harmless").is_null());
  EXPECT_THAT(folder.read("out/findings.json"),
              AllOf(HasSubstr(R"(The enemy \"caged#1_4\" was never met)"),
                    HasSubstr(R"(It holds \"key\")")));
}

TEST_F(PlayedFindings, TheMiddleOfAnOpenRoomIsSafeOnlyFromWalkersThatNeverTurn) {
  run(project("scenarios/open-room-steady.peril.json"));
  EXPECT_THAT(finding("safe_spot")["text"].text(), HasSubstr("never dies"));
  run(project("scenarios/open-room-turning.peril.json"));
  EXPECT_TRUE(finding("safe_spot").is_null());
}

TEST_F(PlayedFindings, AnAttackThatCannotHurtIsNamed) {
  run(folder.write("a.peril.json", R"({
    "map": {"rows": ["P....b"]}, "duration": "4 s", "player": {"at": "name=P", "bot": "idle"},
    "enemies": [{"brain": "mr_ball", "at": "name=b", "params": {"attacks": [
      {"name": "zap", "phases": [{"wait": 20, "do": {"shoot": {"speed": 9}}}]},
      {"name": "slam", "phases": [{"wait": 9}, {"wait": 9, "do": {"blast": {"radius": 900, "cause": "quake"}}}]},
      {"name": "frenzy", "below_health": 0.3, "phases": [{"wait": 20, "do": {"blast": 900}}]},
      {"name": "pose", "phases": [{"wait": 20}]}]}}]})"));
  EXPECT_EQ(finding("harmless")["title"].text(), "The attack \"pose\" never hurts");
  EXPECT_EQ(finding("unvisited")["title"].text(), "The attack \"frenzy\" was never used");
}

TEST_F(PlayedFindings, AFastPlayerWhoDiesSoonButFarAwayDidNotDieAtTheSpawn) {
  const auto spawn_deaths = [&](const std::string& row) {
    run(folder.write("a.peril.json", R"({"map": {"rows": [")" + row + R"("]}, "duration": "4 s",
      "player": {"at": "name=P", "bot": "script", "speed": 14, "lives": 1,
                 "params": {"steps": [{"move": "right", "ticks": 99}]}}})"));
    const Value metrics = read_json(folder.path("out/summary.json"))["metrics"];
    EXPECT_EQ(metrics["deaths_per_episode"]["value"].number(), 1);
    EXPECT_EQ(finding("spawn_deaths").is_null(), metrics["spawn_deaths"]["value"].number() == 0);
    return metrics["spawn_deaths"]["value"].number();
  };
  EXPECT_EQ(spawn_deaths("P..^"), 1);
  EXPECT_EQ(spawn_deaths("P" + std::string(30, '.') + "^"), 0);
}

TEST_F(PlayedFindings, AChartsBareRectangleNamesNoPlace) {
  run(folder.write("a.peril.json", R"({"map": {"rows": ["P.......e"]}, "duration": "4 s",
    "player": {"at": "name=P", "bot": "script", "params": {"steps": [{"move": "right", "ticks": 99}]}},
    "brains": {"b": {"states": {"s": [{"if": {"in_zone": [120, 0, 150, 30]}, "do": {"blast": 900}}]}}},
    "enemies": [{"id": "mine", "brain": "b", "at": "name=e"}]})"));
  EXPECT_THAT(first_finding()["place"].text(), HasSubstr("tiles"));
}

TEST_F(PlayedFindings, TheDemoNamesItsFlawAndWhy) {
  run(project("scenarios/demo.peril.json"));
  const Value worst = first_finding();
  EXPECT_EQ(worst["obstacle"].text(), "pit");
  EXPECT_NEAR(worst["x"].number(), 568, 24);
  EXPECT_THAT(worst["text"].text(), HasSubstr("A ceiling cuts it short"));
  const Value difficulty = read_json(folder.path("out/findings.json"))["difficulty"];
  EXPECT_FALSE(difficulty["spikes"].items().empty());
  const auto lost = [&](const char* player) {
    return difficulty["players"][player]["lives_lost"]["value"].number();
  };
  EXPECT_GT(lost("novice"), lost("average"));
  EXPECT_GT(lost("average"), lost("expert"));
}

TEST(Phrase, CallsNoKillerTheMainOneThatHasFewOfTheKills) {
  std::vector<KillerShare> shares;
  shares.reserve(25);
  for (int i = 0; i < 25; ++i) shares.push_back({"rat" + std::to_string(i), "", "contact", 0.04});
  EXPECT_THAT(phrase::killers(shares), AllOf(HasSubstr("No killer stands out"), HasSubstr("4%")));
  shares.front().share = 0.6;
  EXPECT_THAT(phrase::killers(shares), HasSubstr(R"(The main killer is "rat0" (60%))"));
}

TEST(Phrase, GivesOddsInWords) {
  EXPECT_EQ(phrase::odds(0.145), "One in 7");
  EXPECT_EQ(phrase::odds(0.29), "3 in 10");
  EXPECT_EQ(phrase::odds(0.62), "6 in 10");
  EXPECT_EQ(phrase::odds(0.97), "Nearly all");
  EXPECT_EQ(phrase::odds(1), "All");
}

}  // namespace
}  // namespace peril::test
