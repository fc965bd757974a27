#include <fmt/core.h>
#include <gmock/gmock.h>

#include "files/json/json.h"
#include "support/files.h"

namespace peril::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

// The patroller's route is far from the path to the exit. The player is blind, so any post on that
// path makes the level hopeless, and only an unfair search takes one.
constexpr const char* kYard = R"({
  "map": {"rows": ["########################",
                   "#P....................X#",
                   "#......................#",
                   "#......................#",
                   "#......................#",
                   "#......................#",
                   "#...a.......b..........#",
                   "########################"]},
  "duration": "20 s",
  "player": {"at": "name=P", "params": {"sight": 0, "wander": 0, "curiosity": 0}},
  "goal": [{"reach": "name=X"}],
  "enemies": [{"id": "<e>", "brain": "patroller", "at": [135, 195], "params": {"waypoints": ["name=b", "@start"]}}]})";

class Learn : public testing::Test {
 protected:
  Learn() { folder.write("yard.peril.json", kYard); }

  Finished peril(const std::string& command, const std::string& out, Words more = {},
                 const std::string& file = "yard.peril.json") const {
    more.insert(more.begin(), {command, file, "--out", out, "--episodes", "100", "--json"});
    if (command == "learn") more.insert(more.end(), {"--rounds", "2"});
    if (command == "learn" && file == "yard.peril.json") more.emplace_back("--allow-unfair");
    return folder.peril(more);
  }
  Value json(const std::string& command, const std::string& out, const Words& more = {},
             const std::string& file = "yard.peril.json") const {
    const Finished done = peril(command, out, more, file);
    EXPECT_EQ(done.code, 0) << done.err;
    return parse_json(done.out, {});
  }

  Scratch folder;
};

double deaths(const Value& evaluation) {
  return evaluation["metrics"]["deaths_per_episode"]["value"].number();
}

TEST_F(Learn, ItsHeatFileRepeatsTheResultAndNoThreadCountChangesIt) {
  const Finished done = peril("learn", "one", {"--threads", "1", "--alternate"});
  const Value learned = parse_json(done.out, {});
  EXPECT_THAT(done.err,
              AllOf(HasSubstr("The heat, round 1"), HasSubstr("Geometry alone, round 0")));
  EXPECT_TRUE(learned["helped"].flag());
  EXPECT_GT(deaths(learned["after"]), 3 * deaths(learned["before"]) + 0.2);
  EXPECT_GT(deaths(learned["controls"]["geometry"]), deaths(learned["before"]));
  EXPECT_FALSE(learned["controls"]["shuffled_heat"]["rounds"].items().empty());

  EXPECT_EQ(json("run", "again", {"--heat", "one/heat.json"}, "one/inputs/scenario.json")["digest"]
                .text(),
            learned["digest"].text());
  EXPECT_EQ(deaths(json("run", "cold")), deaths(learned["before"]));
  EXPECT_EQ(deaths(json("run", "adapted",
                        {"--heat", "one/heat.json", "--set", "player.params.avoid_deaths=1"})),
            deaths(learned["adapted"]["after"]));
  EXPECT_THAT(folder.read("again/report.html"),
              AllOf(HasSubstr("1 enemy starts at its learned post"), Not(HasSubstr("<e>"))));

  json("learn", "seven", {"--threads", "7", "--alternate"});
  for (const std::string file : {"/heat.json", "/learning.json", "/posts.json"})
    EXPECT_EQ(folder.read("one" + file), folder.read("seven" + file)) << file;
}

double wins(const Value& evaluation) { return evaluation["metrics"]["win_rate"]["value"].number(); }

// The enemy kills with an even chance wherever it stands, so a nearer post only shortens the walk.
TEST_F(Learn, StrikingSoonerIsNoGain) {
  folder.write("coin.peril.json", R"({"extends": "yard.peril.json",
    "player": {"lives": 1, "attack": {"reach": "1 tile"}}, "goal": [{"defeat": "c"}],
    "brains": {"coin": {"states": {"dud": {"waits": true, "rules": []}, "wait": [
      {"if": {"near": "3 tiles"}, "do": {"if": {"chance": 50}, "do": {"blast": "9 tiles"}}, "goto": "dud"}]},
      "start": "wait"}},
    "enemies": {"<e>": null, "c": {"brain": "coin", "at": "name=X"}}})");
  const Value learned = json("learn", "out", {"--no-controls"}, "coin.peril.json");
  EXPECT_NEAR(deaths(learned["before"]), 0.5, 0.2);
  EXPECT_FALSE(learned["helped"].flag());
}

TEST_F(Learn, ByDefaultItLeavesNoLevelHopeless) {
  folder.write("fair.peril.json", R"({"extends": "yard.peril.json"})");
  EXPECT_LT(wins(json("learn", "unfair", {"--no-controls"})["expert"]["after"]), 0.1);
  const Value fair = json("learn", "fair", {"--no-controls"}, "fair.peril.json");
  EXPECT_GE(wins(fair["after"]), 0.25);
  EXPECT_THAT(fair["verdict"].text(), HasSubstr("would win too seldom"));
}

TEST_F(Learn, ItLandsOnATargetOrSaysHowNearItCame) {
  const std::string walkers = project("scenarios/walker.peril.json");
  const auto learn = [&](const char* target) {
    return folder.peril({"learn", walkers, "--target", target, "--out", "out", "--json"});
  };
  const Value plain = parse_json(folder.peril({"run", walkers, "--no-report", "--json"}).out, {});
  const double aim = wins(plain) - 0.15;
  EXPECT_EQ(learn(fmt::format("win_rate={}", aim).c_str()).code, 0);
  const Finished fresh = folder.peril(
      {"run", walkers, "--heat", "out/heat.json", "--seed", "2", "--no-report", "--json"});
  EXPECT_NEAR(wins(parse_json(fresh.out, {})), aim, 0.05);
  const Finished easier = learn("win_rate=1");
  EXPECT_EQ(easier.code, 1);
  EXPECT_THAT(easier.out, HasSubstr("never weakens"));
  EXPECT_THAT(learn("deaths_per_minute=9").err, HasSubstr("only striking sooner"));
}

TEST_F(Learn, TheCopyPlaysAsReportedWithNoHeatFile) {
  const Value learned = json("learn", "out", {"--no-controls", "--candidates", "posts"});
  const Value played = json("run", "copy", {}, "out/" + learned["copy"]["scenario"].text());
  EXPECT_EQ(deaths(played), deaths(learned["copy"]));
  EXPECT_GT(deaths(played), deaths(learned["before"]) + 0.2);
  EXPECT_FALSE(learned["copy"]["is_fair"].flag()) << "the blind player can never win it";
}

// The log's one death leads the enemy away from the lane that the player takes.
TEST_F(Learn, HeatThatWouldWeakenTheEnemiesIsLeftUnusedAndTheRunStoresThat) {
  folder.write("log.csv", "victim_x,victim_y\n645,195\n");
  ASSERT_EQ(folder.peril({"heatmap", "log.csv", "--cell-size", "30", "--out", "log"}).code, 0);
  folder.write("lane.peril.json", R"({"extends": "yard.peril.json", "enemies": {"<e>":
    {"at": [405, 45], "params": {"waypoints": [[585, 45], "@start"]}}}})");
  const Finished hot = peril("run", "hot", {"--heat", "log/heat.json"}, "lane.peril.json");
  EXPECT_THAT(hot.err, HasSubstr("did not help the enemies"));
  const std::string digest = json("run", "cold", {}, "lane.peril.json")["digest"].text();
  EXPECT_EQ(parse_json(hot.out, {})["digest"].text(), digest);
  const Finished again =
      peril("run", "again", {"--heat", "hot/inputs/heat.json"}, "lane.peril.json");
  EXPECT_THAT(again.err, Not(HasSubstr("did not help")));
  EXPECT_EQ(parse_json(again.out, {})["digest"].text(), digest);
}

TEST_F(Learn, WhereNothingHelpsItSaysSoAndChangesNothing) {
  const Words harmless{"--set", "enemies.<e>.hurts_on_touch=false"};
  const Value learned = json("learn", "out", harmless);
  EXPECT_FALSE(learned["helped"].flag());
  EXPECT_THAT(learned["verdict"].text(), HasSubstr("did not help"));
  Words with_heat = harmless;
  with_heat.insert(with_heat.end(), {"--heat", "out/heat.json"});
  EXPECT_EQ(json("run", "hot", with_heat)["digest"].text(),
            json("run", "cold", harmless)["digest"].text());
}

// The trap is on the shorter way, and no enemy can learn anything that matters.
TEST_F(Learn, ASeekerThatAvoidsItsDeathsHasAdaptedInTheBaselineToo) {
  folder.write("ring.peril.json", R"({
    "map": {"rows": ["......t......", ".###########.", "P###########X", ".###########.",
                     ".###########.", "......h......"]},
    "player": {"at": "name=P", "params": {"sight": 0, "wander": 0, "avoid_deaths": 1}},
    "goal": [{"reach": "name=X"}],
    "enemies": [{"id": "trap", "brain": "walker", "at": "name=t", "cunning": 0, "params": {"speed": 0}},
                {"id": "tame", "brain": "walker", "at": "name=h", "hurts_on_touch": false}]})");
  const Value learned = json("learn", "out", {"--no-controls"}, "ring.peril.json");
  EXPECT_LT(deaths(learned["before"]), deaths(json("run", "cold", {}, "ring.peril.json")) / 2);
  EXPECT_EQ(json("run", "hot", {"--heat", "out/heat.json"}, "ring.peril.json")["digest"].text(),
            learned["digest"].text());
}

TEST_F(Learn, APostThatAChartNeverSetsOffForIsWarnedOf) {
  folder.write("homing.peril.json", R"({"extends": "yard.peril.json", "learning": {"post": "walk"},
    "brains": {"homing": {"states": {"s": [{"go_to": {"speed": 9, "target": "@start"}}]}}},
    "enemies": {"<e>": null, "e": {"brain": "homing", "at": "name=b", "hurts_on_touch": true}}})");
  EXPECT_THAT(peril("learn", "out", {"--no-controls", "--allow-unfair"}, "homing.peril.json").err,
              HasSubstr(R"(never asks "has_new_post")"));
}

TEST_F(Learn, APostWithoutTheRouteThatItNeedsIsChosenAnewAndTheTacticsStay) {
  json("run", "cold");
  std::string heat = folder.read("cold/heat.json");
  heat.insert(heat.rfind('}'), R"(, "learned": {"enemies": [
      {"id": "<e>", "post": [495, 75], "facing": 0, "route": [], "reads_heat": true}]})");
  folder.write("edited.json", heat);
  EXPECT_THAT(peril("run", "hot", {"--heat", "edited.json"}).err, HasSubstr("without the route"));
  const Value entry = read_json(folder.path("hot/posts.json"))["enemies"].items()[0];
  EXPECT_EQ(entry["route"].items().size(), 2U);
  EXPECT_TRUE(entry["reads_heat"].flag());
}

TEST_F(Learn, ItLearnsWhichAttackToChoose) {
  folder.write("boss.peril.json",
               R"({"extends": "yard.peril.json", "player": {"bot": "idle", "lives": 99, "grace": 0},
    "learning": {"keep_off": 0},
    "enemies": {"<e>": null, "boss": {"brain": "mr_ball", "at": "name=b", "post": "none", "params": {"attacks": [
      {"name": "nap", "phases": [{"wait": 30}]},
      {"name": "zap", "phases": [{"wait": 30, "do": {"blast": {"radius": 5, "target": "player"}}}]}]}}}})");
  const Value learned = json("learn", "out", {"--no-controls"}, "boss.peril.json");
  EXPECT_GT(learned["gain"]["low"].number(), 1.7);
  EXPECT_EQ(
      read_json(folder.path("out/posts.json"))["enemies"].items()[0]["favours"]["nap/1"].number(),
      0.0625);
  EXPECT_EQ(json("run", "again", {"--heat", "out/heat.json"}, "boss.peril.json")["digest"].text(),
            learned["digest"].text());
}

TEST_F(Learn, ThePostsAsTiledObjectsAreThoseOfTheJson) {
  json("learn", "out", {"--no-controls", "--no-report", "--set", "learning.post=walk"});
  const Value entry = read_json(folder.path("out/posts.json"))["enemies"].items()[0];
  EXPECT_TRUE(entry["walks_there"].flag());
  const Value map = parse_json(folder.peril({"map", "out/posts.tmx", "--json"}).out, {});
  const std::vector<Value>& objects = map["objects"].items();
  ASSERT_EQ(objects.size(), 2U);
  EXPECT_EQ(objects[0]["name"].text(), "<e>");
  EXPECT_EQ(objects[0]["x"].number(), entry["post"].items()[0].number());
  EXPECT_EQ(objects[1]["class"].text(), "route");
  EXPECT_EQ(objects[1]["y"].number(), entry["route"].items()[0].items()[1].number());
}

TEST_F(Learn, PoliciesThatNoLongerHoldAreWarnedOfAndChosenAnew) {
  json("learn", "out", {"--no-controls", "--no-report"});
  const auto warnings = [&](const std::string& setting) {
    return peril("run", "hot", {"--heat", "out/heat.json", "--set", setting}).err;
  };
  EXPECT_THAT(warnings("enemies.<e>.leash=[30, 150, 660, 60]"),
              HasSubstr(R"(the post learned for "<e>")"));
  EXPECT_THAT(warnings("enemies.<e>.id=other"), AllOf(HasSubstr(R"(orders for "<e>", which)"),
                                                      HasSubstr(R"(no orders for "other")")));
}

TEST_F(Learn, ALogsHeatIsResampledAndOneFromElsewhereIsRefused) {
  for (const auto& [x, code] : {std::pair{"500", 0}, std::pair{"9500", 2}}) {
    folder.write("log.csv", std::string("victim_x,victim_y\n") + x + ",45\n");
    ASSERT_EQ(folder.peril({"heatmap", "log.csv", "--cell-size", "0.5", "--out", "log"}).code, 0);
    const Finished done = peril("run", "hot", {"--heat", "log/heat.json"});
    EXPECT_EQ(done.code, code);
    EXPECT_THAT(done.err,
                HasSubstr(code == 0 ? "deaths stand in for traffic" : "none of its heat lies"));
  }
  const Value post = read_json(folder.path("hot/posts.json"))["enemies"].items()[0]["post"];
  EXPECT_EQ(post.items()[0].number(), 495);
  EXPECT_EQ(post.items()[1].number(), 45);
}

TEST_F(Learn, WhatCannotLearnIsRefusedAndNothingIsWritten) {
  EXPECT_THAT(peril("learn", "out", {"--set", "learning.cunning=0"}).err,
              HasSubstr("no enemy can learn"));
  EXPECT_THAT(peril("learn", "out", {"--alternate", "--set", "player.bot=random"}).err,
              HasSubstr("seeker"));
  EXPECT_FALSE(std::filesystem::exists(folder.path("out")));
}

}  // namespace
}  // namespace peril::test
