#include "learn/write_back.h"

#include <gmock/gmock.h>

#include "files/json/json.h"
#include "support/files.h"
#include "support/scenarios.h"

namespace peril::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Vec at_pixel(int x, int y) { return {x * kPixel, y * kPixel}; }

TEST(WriteBack, APostAndItsRouteGoIntoTheObjectsOfATiledMap) {
  const Scratch folder;
  folder.write(
      "a.tmx",
      R"(<map orientation="orthogonal" width="20" height="20" tilewidth="10" tileheight="10">
    <objectgroup><object id="1" name="bat" x="15" y="15">
      <properties><property name="way" type="object" value="2"/></properties></object>
    <object id="2" x="15" y="15"><polyline points="0,0 60,0"/></object></objectgroup></map>)");
  const LoadedScenario loaded = load_scenario(folder.write("a.peril.json", R"({
    "map": {"file": "a.tmx"}, "player": {"at": [185, 185]},
    "enemies": [{"id": "bat", "brain": "patroller", "at": "name=bat", "params": {"waypoints": "@way"}}]})"));
  LearnedPolicy policy = empty_policy(loaded.scenario);
  EXPECT_FALSE(write_back(loaded, policy));
  policy.enemies[0].post = Post{at_pixel(105, 55), 0, {at_pixel(105, 85), at_pixel(105, 25)}};
  const WrittenBack written = write_back(loaded, policy).value();
  const Scenario& copy = written.edited.scenario;
  EXPECT_THAT(own_patrol(copy, copy.enemies[0]),
              ElementsAre(at_pixel(105, 55), at_pixel(105, 85), at_pixel(105, 25)));
  EXPECT_THAT(written.in_scenario, IsEmpty());
  EXPECT_EQ(one_line_json(written.scenario_changes), "{}");
}

TEST(WriteBack, AnObjectThatAlsoPlacesAnotherEnemyIsNotMoved) {
  const LoadedScenario loaded =
      load(R"({"map": {"rows": ["P........g"]}, "player": {"at": "name=P"},
    "enemies": [{"id": "a", "brain": "walker", "at": "name=g"}, {"id": "b", "brain": "walker", "at": "name=g"}]})");
  LearnedPolicy policy = empty_policy(loaded.scenario);
  policy.enemies[0].post = Post{at_pixel(135, 15)};
  const WrittenBack written = write_back(loaded, policy).value();
  EXPECT_EQ(written.edited.scenario.enemies.at(0).start, at_pixel(135, 15));
  EXPECT_EQ(written.edited.scenario.enemies.at(1).start, at_pixel(285, 15));
  EXPECT_THAT(written.in_level, IsEmpty());
}

TEST(WriteBack, WhatATextLevelCannotHoldFollowsTheRenamedEnemyIntoTheScenario) {
  const LoadedScenario loaded = load(R"({"map": {"rows": ["P.........", "......g..g"]},
    "player": {"at": "name=P"}, "enemies": [{"id": "g", "brain": "guard", "at": "name=g"}]})");
  LearnedPolicy policy = empty_policy(loaded.scenario);
  policy.enemies[1] = {Post{at_pixel(135, 15), kHalfTurn}, true};
  const WrittenBack written = write_back(loaded, policy).value();
  EXPECT_EQ(one_line_json(written.edited.document["map"]["rows"]),
            R"(["P...g.....", "......g..."])");
  EXPECT_EQ(written.scenario_changes["overrides"]["g#4_0"]["params"]["direction"].text(), "left");
  EXPECT_THAT(written.in_scenario, ElementsAre(R"(the facing of "g#9_1")"));
  EXPECT_THAT(written.only_in_heat, ElementsAre(R"(the heat tactics of "g#9_1")"));
  EXPECT_THAT(written.edited.warnings, IsEmpty());
  EXPECT_TRUE(written.level_alone);
}

TEST(Overrides, TheyChangeOneMatchAndNoOther) {
  constexpr const char* kRow = R"({"map": {"rows": ["P.g.g.g.s.s"]}, "player": {"at": "name=P"},
    "enemies": [{"id": "g", "brain": "walker", "at": "name=g"}],
    "things": [{"id": "s", "type": "hazard", "at": "name=s"}]})";
  const LoadedScenario loaded =
      load(kRow, {R"(overrides={"g#2_0": false, "s#8_0": {"shift": ["1 tile", 0], "damage": 3},
      "g#4_0": {"shift": [-30, 0], "health": 7}, "g#9_9": false})"});
  const Scenario& scenario = loaded.scenario;
  ASSERT_EQ(scenario.enemies.size(), 2U);
  EXPECT_EQ(scenario.enemies[0].start, at_pixel(105, 15));
  EXPECT_EQ(scenario.archetypes[scenario.enemies[0].archetype].def.health, 7);
  EXPECT_EQ(scenario.archetypes[scenario.enemies[1].archetype].def.health, 1);
  EXPECT_EQ(scenario.world_def.props[0].boxes[0].low, at_pixel(270, 0));
  EXPECT_EQ(scenario.world_def.props[0].damage, 3);
  EXPECT_EQ(scenario.world_def.props[1].damage, 1);
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr(R"(no enemy or thing is named "g#9_9")")));
  EXPECT_THAT(refusal(kRow, {R"(overrides={"g#2_0": {"helth": 2}})"}), HasSubstr(R"("health")"));
  EXPECT_THAT(refusal(kRow, {R"(overrides={"g#2_0": {"at": [1, 1]}})"}), HasSubstr(R"("shift")"));
}

}  // namespace
}  // namespace peril::test
