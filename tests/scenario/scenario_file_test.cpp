#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/files.h"
#include "support/ldtk.h"
#include "support/room.h"
#include "support/scenarios.h"
#include "support/tiled.h"

namespace peril::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Scenario, DefaultsAreInTilesAndSeconds) {
  const Scenario scenario =
      load(R"({"map": {"rows": ["P."]}, "player": {"at": "name=P"}})").scenario;
  EXPECT_EQ(scenario.world_def.tick_rate, 30);
  EXPECT_EQ(scenario.duration, 3600);
  EXPECT_EQ(scenario.player.abilities.speed, 4000);
  EXPECT_EQ(scenario.player.lives, 3);
  EXPECT_EQ(scenario.player.def.health, 1);
  EXPECT_EQ(scenario.player.def.grace, 30);
}

TEST(Scenario, QuantitiesFollowTheLevelAndTheTickRate) {
  const Scenario scenario = load(kRoom, {"map.tile_size=[20,10]", "tick_rate=60", "duration=2 s",
                                         "player.speed=6 tiles/s", "player.size=0.5 tiles",
                                         R"(player.at=["2.5 tiles","1.5 tiles"])"})
                                .scenario;
  EXPECT_EQ(scenario.duration, 120);
  EXPECT_EQ(scenario.player.abilities.speed, 2000);
  EXPECT_EQ(scenario.player.def.half, (Vec{5000, 2500}));
  EXPECT_THAT(scenario.player.starts, ElementsAre(Vec{50'000, 15'000}));
}

TEST(Scenario, EachRefusalNamesItsCulprit) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"enemeis=[]", R"(did you mean "enemies")"},
      {"player.sped=1", R"(did you mean "speed")"},
      {"map.sold=x", R"(did you mean "solid")"},
      {"kinds.rat.helth=1", R"(did you mean "health")"},
      {"enemies.w.params.turnng=1", R"(did you mean "turning")"},
      {"enemies.w.brain=waker", R"(did you mean "walker")"},
      {"enemies.w.kind=rats", R"(did you mean "rat")"},
      {"player.bot=randm", R"(did you mean "random")"},
      {"player.lives=0", "out of range"},
      {"player.size=0", "out of range"},
      {"tick_rate=0", "out of range"},
      {"duration=1e30", "out of range"},
      {"enemies.w.params.turning=101", "out of range"},
      {"duration=3 tiles", "is a unit of"},
      {"player.speed=2 s", "is a unit of"},
      {"player.lives=true", "but found true"},
      {"player.at=[15,15]", "the player starts in a wall"},
      {"enemies.w.at=[105,75]", R"("w" starts in a wall)"},
      {"player.at=[-99,45]", "outside the map"},
      {"player.at=name=Q", "matches nothing"},
      {"player.at=[]", "no start"},
      {"player.at=exit", "unknown zone"},
      {"zones.z=[1,2,3]", "[left, top, width, height]"},
      {"enemies.w.id=player", "is taken"},
      {"enemies.w.id=a#1", "# or /"},
      {"format=2", "unknown format 2"},
      {"player=null", R"("player" is missing)"},
      {"brains.b=gone.json", "gone.json: cannot be read"},
      {"map.file=gone.tmx", "gone.tmx: cannot be read"},
  };
  for (const auto& [setting, message] : cases)
    EXPECT_THAT(refusal(kRoom, {setting}), HasSubstr(message)) << setting;
}

TEST(Scenario, ARefusalNamesTheFileTheLineAndTheKey) {
  EXPECT_THAT(
      refusal(
          "{\"map\": {\"rows\": [\"P\"]},\r\n\"player\": {\"at\": \"name=P\",\r\n\"lives\": -1}}"),
      StartsWith("test.peril.json, line 3: player.lives: "));
  EXPECT_THAT(refusal("[]"), HasSubstr("expected an object"));
}

TEST(Scenario, AValueOfAnyWrongShapeIsBadInputAndNothingWorse) {
  for (const char* path :
       {"map",          "map.rows",      "map.tile_size",    "map.solid",
        "zones",        "zones.z",       "player",           "player.at",
        "player.size",  "player.params", "brains",           "brains.b",
        "kinds",        "kinds.rat",     "enemies",          "enemies.w",
        "enemies.w.id", "enemies.w.at",  "enemies.w.params", "enemies.w.params.direction"}) {
    for (const char* value : {"null", "true", "-1", "1e300", R"("")", "[]", "[null]", "[[]]", "[1]",
                              "{}", R"({"a":[]})"}) {
      EXPECT_NO_THROW(refusal(kRoom, {fmt::format("{}={}", path, value)})) << path << '=' << value;
    }
  }
}

TEST(Scenario, TooManyActorsAreRefused) {
  const Scratch folder;
  std::string level = "P\n";
  for (int y = 0; y < 100; ++y) level += std::string(100, 'g') + '\n';
  EXPECT_THAT(
      refusal(kRoom, {"map.rows=null", "map.file=" + folder.write("a.txt", level).string()}),
      HasSubstr("10,000 actors"));
}

TEST(Scenario, ALevelInItsPlaceIsNamedWithItsFormatAndWhatToDo) {
  const Scratch folder;
  const std::string tiled_json = tmj(R"("layers": [{"name": "player"}])");
  const std::string ldtk_level = ldtk::level("player", 10, 10, "");
  const std::vector<std::array<std::string, 3>> cases{
      {"a.tmx", tmx(""), "Tiled"},
      {"a.xml", tmx(""), "Tiled"},
      {"a.tmj", tiled_json, "Tiled"},
      {"tiled.json", tiled_json, "Tiled"},
      {"a.ldtk", ldtk::project_of(ldtk_level), "LDtk"},
      {"a.ldtkl", ldtk_level, "LDtk"},
      {"project.json", ldtk::project_of(ldtk_level), "LDtk"},
      {"level.json", ldtk_level, "LDtk"},
      {"A.TXT", "P.\n", "text"},
      {"a.map", "height 1\nwidth 1\nmap\n.\n", "Moving AI"},
  };
  for (const auto& [name, text, format] : cases) {
    const Path file = folder.write(name, text);
    EXPECT_THAT(refusal_of([&] { load_scenario(file); }),
                AllOf(HasSubstr("this is a level (" + format), HasSubstr("`peril init ")));
    EXPECT_FALSE(is_scenario_file(file)) << name;
  }
}

TEST(Scenario, IsNeverMistakenForALevel) {
  const Scratch folder;
  const std::string start = R"({"map": {"rows": ["P."]}, "player": {"at": "name=P"},
      "zones": {"layers": "name=P", "orientation": "name=P", "layerInstances": "name=P"})";
  const auto refusal_for = [&](const char* name, const std::string& text) {
    return refusal_of([&] { load_scenario(folder.write(name, text)); });
  };
  for (const char* name : {"a.json", "a.peril.json", "a.scenario", "a"}) {
    EXPECT_EQ(refusal_for(name, start + "}"), "not refused");
    EXPECT_THAT(refusal_for(name, start), HasSubstr("not valid JSON"));
    EXPECT_THAT(refusal_for(name, start + R"(, "layers": []})"), HasSubstr("unknown key"));
  }
  EXPECT_THAT(refusal_of([&] { load_scenario(folder.path("gone.ldtk")); }),
              HasSubstr("cannot be read"));
}

TEST(Scenario, AnUnknownKindOfLevelListsTheKnownOnes) {
  EXPECT_THAT(refusal(kRoom, {"map.rows=null", "map.file=a.png"}),
              HasSubstr("Tiled (.tmx, .tmj, .json), LDtk (.ldtk, .ldtkl), Godot (.tscn), text "
                        "(.txt) or Moving AI (.map)"));
}

TEST(Scenario, AFolderMeansItsScenarioFilesInOrder) {
  const Scratch folder;
  for (const char* name : {"b.PERIL.JSON", "a.peril.json", "base.json", "._a.peril.json"})
    folder.write(name, "");
  EXPECT_THAT(scenario_files({folder.path().string()}),
              ElementsAre(folder.path("a.peril.json"), folder.path("b.PERIL.JSON")));
}

}  // namespace
}  // namespace peril::test
