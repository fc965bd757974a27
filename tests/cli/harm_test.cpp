// Damage and being spotted, in the commands that compare and gate.
#include <gmock/gmock.h>

#include "files/json/json.h"
#include "support/files.h"

namespace peril::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// Nobody dies here. An imp stings the player once, and an owl sees it.
class Harm : public testing::Test {
 protected:
  void SetUp() override {
    folder.write("a.peril.json",
                 R"({"map": {"rows": ["P......i.............o.......X"]}, "duration": "20 s",
      "player": {"at": "name=P", "bot": "script", "health": 9,
                 "params": {"steps": [{"ticks": [1, 30]}, {"go_to": "name=X"}]}},
      "zones": {"west": [0, 0, 450, 30], "east": [450, 0, 450, 30]}, "goal": [{"reach": "name=X"}],
      "brains": {
        "imp": {"states": {"s": [{"if": {"near": 15}, "do": {"blast": 30}, "goto": "spent"}], "spent": {"waits": true}}},
        "owl": {"params": {"sight": 100}, "states": {"s": {"waits": true, "rules": [{"if": {"sees": "$sight"}, "do": "turn_toward"}]}}}},
      "enemies": [{"id": "imp", "brain": "imp", "at": "name=i", "damage": 2}, {"id": "owl", "brain": "owl", "at": "name=o"}]})");
  }

  Finished peril(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin() + 1, {"a.peril.json", "--episodes", "600"});
    return folder.peril(arguments);
  }

  Scratch folder;
};

TEST_F(Harm, HasItsOwnPictures) {
  ASSERT_EQ(peril({"run"}).code, 0);
  for (const char* name : {"risk", "damage", "spotted"})
    EXPECT_THAT(folder.read("runs/a/" + std::string(name) + ".png"), HasSubstr("PNG"));
}

TEST_F(Harm, ShowsInAComparisonByPlace) {
  peril({"run", "--out", "before"});
  peril({"run", "--out", "after", "--set", "enemies.imp.damage=4", "--set",
         "enemies.owl.params.sight=220"});
  const Value json = parse_json(folder.peril({"compare", "before", "after", "--json"}).out, {});
  EXPECT_THAT(json["verdict"].text(), HasSubstr("The damage in an episode goes from 2"));
  EXPECT_TRUE(json["regions"].items().empty());
  EXPECT_THAT(json["regions_of_damage"].items().at(0)["title"].text(),
              HasSubstr("More damage in \"west\""));
  EXPECT_EQ(json["regions_of_sightings"].items().size(), 2);
  EXPECT_EQ(json["obstacles"].items().at(0)["after"]["value"].number(), 1);
}

TEST_F(Harm, RanksAWhatIfWhereNobodyDies) {
  const Value hurt = parse_json(peril({"what-if", "--json"}).out, {});
  EXPECT_EQ(hurt["metric"].text(), "damage_taken");
  EXPECT_EQ(hurt["parts"].items().at(0)["name"].text(), "imp#7_0");
  const Value seen =
      parse_json(peril({"what-if", "--json", "--set", "enemies.imp.damage=0"}).out, {});
  EXPECT_EQ(seen["metric"].text(), "times_spotted");
  EXPECT_EQ(seen["parts"].items().at(0)["name"].text(), "owl#21_0");
}

TEST_F(Harm, IsGatedByABaselineAndByPlace) {
  ASSERT_EQ(peril({"check", "--baseline", "b.json", "--update"}).code, 0);
  const Finished blind =
      peril({"check", "--baseline", "b.json", "--set", "enemies.owl.params.sight=0"});
  EXPECT_EQ(blind.code, 1);
  EXPECT_THAT(blind.out, HasSubstr("spotted_rate"));
  const auto code_for = [&](const std::string& expectation) {
    return peril({"check", "--set", "expect.mine=" + expectation}).code;
  };
  EXPECT_EQ(code_for(R"({"metric": "damage_taken", "zone": "east", "max": 1})"), 0);
  EXPECT_EQ(code_for(R"({"metric": "damage_taken", "zone": "west", "max": 1})"), 1);
  EXPECT_EQ(code_for(R"({"metric": "spotted_rate", "enemy": "imp", "max": 0.1})"), 0);
  EXPECT_EQ(code_for(R"({"metric": "spotted_rate", "enemy": "owl", "max": 0.1})"), 1);
  EXPECT_EQ(code_for(R"({"metric": "spotted_rate", "cause": "blast", "max": 0.1})"), 2);
}

TEST_F(Harm, ARunWhoseCountsAreCutShortIsRefusedByName) {
  peril({"run", "--out", "run"});
  const std::string harm = folder.read("run/harm.csv");
  folder.write("run/harm.csv", harm.substr(0, harm.find('\n') + 1));
  const Finished report = folder.peril({"report", "run"});
  EXPECT_EQ(report.code, 2);
  EXPECT_THAT(report.err, AllOf(HasSubstr("harm.csv"), HasSubstr("cut short")));
}

TEST(Folder, HasOneCurveAcrossItsLevelsInTheirOrderWithTheSpikeMarked) {
  const Scratch folder;
  for (const auto& [name, pit] :
       {std::pair{"1", "..##"}, {"2", "..##"}, {"9", "...."}, {"10", "..##"}}) {
    folder.write(
        "levels/level" + std::string(name) + ".peril.json",
        R"({"view": "side", "map": {"rows": ["............", "............", "............",
                 "P..........X", "####)" +
            std::string(pit) + R"(####"]}, "goal": [{"reach": "name=X"}],
                 "player": {"at": "name=P", "speed": 5, "jump": 60, "gravity": 1, "lives": 1}})");
  }
  ASSERT_EQ(folder.peril({"run", "levels", "--episodes", "200"}).code, 0);
  EXPECT_THAT(folder.read("runs/index.html"),
              AllOf(HasSubstr("The difficulty has a spike at &#34;level9&#34;"),
                    testing::ContainsRegex(R"("level1", ?"level2", ?"level9", ?"level10")")));
}

}  // namespace
}  // namespace peril::test
