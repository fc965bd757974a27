#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

#include "core/text.h"
#include "files/encoding.h"
#include "files/json/json.h"
#include "support/files.h"

namespace peril::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// Of the three pits, the second is nearly too wide to jump.
constexpr std::string_view kFlawedFloor = "#####.#####.....#####.####";

std::string cliffs_map(std::string_view floor) {
  std::string cells;
  for (std::size_t i = 0; i < 5 * floor.size(); ++i) cells += "0,";
  for (const char sign : floor) cells += sign == '#' ? "1," : "0,";
  cells.pop_back();
  return fmt::format(
      R"(<map orientation="orthogonal" width="{0}" height="6" tilewidth="16" tileheight="16">
 <!-- The designer's note. -->
 <layer name="ground" width="{0}" height="6"><data encoding="csv">{1}</data></layer>
 <objectgroup><object id="1" name="hero" x="16" y="64" width="16" height="16"/></objectgroup>
</map>
)",
      floor.size(), cells);
}

constexpr const char* kCliffs = R"({"map": {"file": "cliffs.tmx", "solid": "layer=ground"},
    "view": "side", "duration": "20 s", "goal": [{"reach": "right_edge"}],
    "player": {"at": "name=hero", "speed": "6 tiles/s", "jump": "2.5 tiles", "lives": 1, "params": {"curiosity": 0}}})";

// Of the three enemies, the second is far too fast.
constexpr const char* kLanes = R"({
  "map": {"rows": ["##################", "#...a....b....c..#", "#P..............X#", "#................#",
                   "##################"]},
  "duration": "20 s", "zones": {"middle": ["8 tiles", 0, "3 tiles", "5 tiles"]},
  "player": {"at": "name=P", "lives": 1, "bot": "script",
             "params": {"steps": [{"ticks": [1, 90]}, {"move": [1, 0], "ticks": 200}]}},
  "goal": [{"reach": "name=X"}],
  "kinds": {"pacer": {"brain": "walker", "size": 6,
                      "params": {"direction": "down", "on_block": "reverse", "turning": 0}}},
  "enemies": [{"id": "a", "kind": "pacer", "at": "name=a", "params": {"speed": 0.05}},
              {"id": "b", "kind": "pacer", "at": "name=b", "params": {"speed": 6}},
              {"id": "c", "kind": "pacer", "at": "name=c", "params": {"speed": 0.05}}]})";

class Suggest : public testing::Test {
 protected:
  Suggest() { folder.write("lanes.peril.json", kLanes); }

  Finished suggest(const std::string& file, const std::string& target,
                   std::vector<std::string> more = {}, const char* out = "out") const {
    more.insert(more.begin(), {"suggest", file, "--target", target, "--out", out, "--episodes",
                               episodes, "--json"});
    return folder.peril(more);
  }
  Value found(const char* out = "out") const {
    return read_json(folder.path(out) / "suggestions.json");
  }
  Value first() const { return found()["suggestions"].items().at(0); }
  double fresh_wins(const Value& suggestion) const {
    const Finished run = folder.peril({"run", "out/" + suggestion["scenario"].text(), "--seed", "2",
                                       "--episodes", "500", "--no-report", "--json"});
    return parse_json(run.out, {})["metrics"]["win_rate"]["value"].number();
  }

  Scratch folder;
  std::string episodes = "300";
};

TEST_F(Suggest, APlantedPitIsNarrowedInACopyOfTheMap) {
  const std::string map = cliffs_map(kFlawedFloor);
  folder.write("cliffs.tmx", map);
  folder.write("cliffs.peril.json", kCliffs);
  ASSERT_EQ(suggest("cliffs.peril.json", "win_rate=0.93").code, 0);
  const Value best = first();
  EXPECT_LT(found()["before"]["metrics"]["win_rate"]["value"].number(), 0.7);
  EXPECT_EQ(best["edits"].items().at(0)["kind"].text(), "narrow_pit");
  EXPECT_THAT(best["text"].text(), HasSubstr("from 5 tiles"));
  EXPECT_NEAR(fresh_wins(best), 0.93, 0.05);

  const std::string copy = folder.read("out/" + best["level"].text());
  ASSERT_EQ(copy.size(), map.size());
  EXPECT_GT(std::ranges::count(copy, '1'), std::ranges::count(map, '1'));
  EXPECT_THAT(copy, HasSubstr("The designer's note."));
  EXPECT_EQ(folder.read("cliffs.tmx"), map);
  EXPECT_TRUE(std::filesystem::exists(folder.path("out") / best["picture_after"].text()));
}

TEST_F(Suggest, APlantedHazardIsShortenedWhereRemovingItWouldGoTooFar) {
  std::string map = cliffs_map(std::string(kFlawedFloor.size(), '#'));
  replace_all(
      map, "</objectgroup>",
      R"(<object id="2" name="spikes" x="150" y="72" width="56" height="8"/></objectgroup>)");
  folder.write("cliffs.tmx", map);
  folder.write("game.json", kCliffs);
  folder.write("cliffs.peril.json", R"({"extends": "game.json",
    "things": [{"id": "spikes", "type": "hazard", "at": "name=spikes"}]})");
  episodes = "1000";
  ASSERT_EQ(suggest("cliffs.peril.json", "win_rate=0.8").code, 0);
  EXPECT_EQ(first()["edits"].items().at(0)["kind"].text(), "shrink_hazard");
  EXPECT_THAT(folder.read("out/" + first()["level"].text()), Not(HasSubstr(R"(width="56")")));
  EXPECT_NEAR(fresh_wins(first()), 0.8, 0.07);
}

TEST_F(Suggest, APitThatNobodyDaresIsBlamedToo) {
  folder.write("cliffs.tmx", cliffs_map("#####.#####.......###.####"));
  folder.write("cliffs.peril.json", kCliffs);
  ASSERT_EQ(suggest("cliffs.peril.json", "win_rate=0.93").code, 0);
  EXPECT_EQ(found()["before"]["metrics"]["win_rate"]["value"].number(), 0);
  EXPECT_THAT(first()["text"].text(), HasSubstr("pit"));
}

TEST_F(Suggest, APlantedEnemyIsMendedTheSameOnAnyThreads) {
  ASSERT_EQ(suggest("lanes.peril.json", "win_rate=0.98", {"--threads", "1"}).code, 0);
  EXPECT_THAT(first()["text"].text(), HasSubstr(R"("b")"));
  EXPECT_EQ(first()["edits"].items().size(), 1U);
  EXPECT_GT(first()["effect"]["low"].number(), 0.1);
  EXPECT_NEAR(fresh_wins(first()), 0.98, 0.05);
  suggest("lanes.peril.json", "win_rate=0.98", {"--threads", "5"}, "five");
  EXPECT_EQ(one_line_json(found("five")), one_line_json(found()));
}

TEST_F(Suggest, ItMakesALevelHarderToo) {
  ASSERT_EQ(suggest("lanes.peril.json", "win_rate=0.2", {"--lock", "player"}).code, 0);
  EXPECT_LT(first()["effect"]["high"].number(), 0);
  EXPECT_NEAR(fresh_wins(first()), 0.2, 0.07);
  EXPECT_LE(found()["episodes_played"].integer(), 20 * 300);
}

TEST_F(Suggest, WithTheCauseLockedNoSmallEditWillDo) {
  for (const char* name : {"b", "pacer", "middle"}) {
    const Finished done = suggest("lanes.peril.json", "win_rate=0.98",
                                  {"--lock", name, "--set", R"(locked=["player", "terrain"])"});
    EXPECT_EQ(done.code, 1) << name;
    EXPECT_THAT(found()["verdict"].text(), HasSubstr("No small edit will do"));
    EXPECT_THAT(done.out, Not(HasSubstr(R"(\"b\")")));
  }
}

// The player walks straight at one harmful object, which only a removal can take out of its way.
class SuggestRemoval : public Suggest {
 protected:
  void write_lane(const std::string& more_objects, const std::string& more_enemies = "") const {
    folder.write("lane.tmx", fmt::format(R"(<?xml version="1.0" encoding="UTF-16"?>
<map orientation="orthogonal" width="12" height="1" tilewidth="16" tileheight="16"><objectgroup>
 <object id="1" name="rat" x="104" y="8"/>{}</objectgroup></map>)",
                                         more_objects));
    folder.write("lane.peril.json",
                 fmt::format(R"({{"map": {{"file": "lane.tmx"}}, "duration": "5 s",
      "player": {{"at": [8, 8], "lives": 1, "bot": "script", "params": {{"steps": [{{"move": [1, 0], "ticks": 150}}]}}}},
      "goal": [{{"reach": "right_edge"}}], "locked": ["player", "settings", "move_enemy"],
      "kinds": {{"still": {{"brain": "walker", "params": {{"speed": 0}}}}}},
      "enemies": [{{"id": "rat", "kind": "still", "at": "name=rat"}}{}]}})",
                             more_enemies));
  }
};

TEST_F(SuggestRemoval, TheCopyKeepsItsEncodingAndTheOutputSaysWhatTheScenarioNeeds) {
  write_lane("");
  folder.write("lane.tmx", to_utf16(folder.read("lane.tmx"), "\xFE\xFF"));
  const Finished done =
      folder.peril({"suggest", "lane.peril.json", "--target", "win_rate=1", "--out", "out"});
  EXPECT_THAT(done.out,
              HasSubstr(R"(Add to your scenario: {"enemies": {"rat": {"optional": true}}})"));
  EXPECT_TRUE(read_raw_file(folder.path("out") / first()["level"].text()).starts_with("\xFE\xFF"));
}

TEST_F(SuggestRemoval, AnObjectThatPlacesSomethingElseOrIsLinkedToStaysInTheLevel) {
  write_lane(
      "",
      R"(, {"id": "ghost", "kind": "still", "at": "name=rat", "hurts_on_touch": false, "optional": true})");
  ASSERT_EQ(suggest("lane.peril.json", "win_rate=1").code, 0);
  EXPECT_TRUE(first()["level"].is_null());
  write_lane(R"(<object id="2" x="0" y="0"><properties>
    <property name="pet" type="object" value="1"/></properties></object>)");
  ASSERT_EQ(suggest("lane.peril.json", "win_rate=1").code, 0);
  EXPECT_TRUE(first()["level"].is_null());
}

TEST_F(Suggest, ASettingIsChangedInTheOverrideThatHoldsIt) {
  suggest("lanes.peril.json", "win_rate=0.9",
          {"--set", R"(overrides={"b#9_1": {"params": {"speed": 7}}})", "--set",
           R"(locked=["player", "terrain", "move_enemy", "remove_enemy", "a", "c"])"});
  EXPECT_THAT(first()["text"].text(), HasSubstr(R"("speed" of "b#9_1" from 7 to)"));
  EXPECT_LT(first()["scenario_changes"]["overrides"]["b#9_1"]["params"]["speed"].number(), 7);
}

TEST_F(Suggest, BadInputIsRefusedAndNothingIsWritten) {
  EXPECT_THAT(suggest("lanes.peril.json", "win_rate=0.5", {"--lock", "pacre"}).err,
              HasSubstr(R"(--lock: unknown name "pacre"; did you mean "pacer"?)"));
  EXPECT_THAT(suggest("lanes.peril.json", "win_rate=70").err, HasSubstr("between 0 and 1"));
  EXPECT_THAT(suggest("lanes.peril.json", "win_rate=0.5", {"--set", "goal=null"}).err,
              HasSubstr("nobody wins"));
  EXPECT_FALSE(std::filesystem::exists(folder.path("out")));
}

}  // namespace
}  // namespace peril::test
