#include <fmt/core.h>
#include <gmock/gmock.h>
#include <zlib.h>
#include <zstd.h>

#include <regex>

#include "core/random.h"
#include "files/json/json.h"
#include "report/canvas.h"
#include "store/heat_file.h"
#include "support/files.h"
#include "support/room.h"

namespace peril::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kHeader = "weapon,victim_x,victim_y,killer_x,killer_y\n";
constexpr std::string_view kRows =
    "axe,-0.5,0,25.25,10\naxe,0,0,NULL,NULL\nbow,19.5,10.5,,\nbow,19.5,10,0,0\n";

std::string replaced(std::string_view text, const char* from, const char* to) {
  return std::regex_replace(std::string(text), std::regex(from), to);
}

class HeatmapCommand : public testing::Test {
 protected:
  Finished map(std::string_view log, std::vector<std::string> more = {"--cell-size", "10"},
               const std::string& name = "log.csv") const {
    folder.write(name, log);
    std::filesystem::remove_all(folder.path("out"));
    more.insert(more.begin(), {"heatmap", name, "--out", "out"});
    return folder.peril(more);
  }

  std::string heat(const char* key) const {
    return one_line_json(read_json(folder.path("out/heat.json"))[key]);
  }
  Value findings() const { return read_json(folder.path("out/findings.json")); }

  Scratch folder;
  const std::string clean = std::string(kHeader).append(kRows);
};

TEST_F(HeatmapCommand, CountsEachPositionInItsCellAndSaysThatTheseAreNotRisk) {
  const Finished finished = map(clean);
  EXPECT_THAT(finished.out, HasSubstr("counts, not risk"));
  EXPECT_EQ(finished.err, "");
  EXPECT_EQ(heat("origin"), "[-10, 0]");
  EXPECT_EQ(
      heat("layers"),
      R"({"player_deaths": [1, 1, 0, 0, 0, 0, 2, 0], "killer_positions": [0, 1, 0, 0, 0, 0, 0, 1]})");
  EXPECT_FALSE(std::filesystem::exists(folder.path("out/danger.png")));
}

TEST_F(HeatmapCommand, AFileAsPeopleSaveItGivesTheCleanFilesResult) {
  map(clean);
  const std::string wanted = folder.read("out/heat.json");
  const std::string semicolons = replaced(clean, ",", ";");
  for (const std::string& text :
       {semicolons, replaced(semicolons, "\\.", ","), replaced(clean, ",", "\t"),
        "\xEF\xBB\xBF" + replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
        replaced(clean, "([^,\n]+)", "\"$1\""), replaced(clean, "(-?\\d+)\\.(\\d+)", "\"$1,$2\""),
        replaced(clean, "\n", "\n\n,,,,\n"), "Kills, week 3\n\nsep=;\n" + semicolons,
        replaced(clean, ",", " , "), replaced(clean, "\n", ",\n"),
        clean.substr(0, clean.size() - 1),
        replaced(clean, "axe", "\"two\nlines, and \"\"more\"\"\""),
        std::string(",Victim X,victimY,ATTACKER_POS_X,y_attacker\n").append(kRows),
        std::string("wp,victim_position_x,victim.location.y,Killer X (m),killerPosY\n")
            .append(kRows)}) {
    const Finished finished = map(text);
    EXPECT_EQ(finished.err, "") << text;
    EXPECT_EQ(folder.read("out/heat.json"), wanted) << text;
  }
  EXPECT_EQ(map(std::string("w,a,b,c,d\n").append(kRows),
                {"--cell-size", "10", "--victim-x", "a", "--victim-y", "B", "--killer-x", "c",
                 "--killer-y", "d"})
                .err,
            "");
  EXPECT_EQ(folder.read("out/heat.json"), wanted);
}

TEST_F(HeatmapCommand, ReadsCompressedLogsAndSeveralAtOnceAndRefusesOneThatIsCutShort) {
  std::string log(kHeader);
  Random random(1);
  for (int row = 0; row < 100'000; ++row)
    log += fmt::format("\"a\n{}\",{},5,,\n", row, random.below(20));
  std::string zstd(ZSTD_compressBound(log.size()), '\0');
  zstd.resize(ZSTD_compress(zstd.data(), zstd.size(), log.data(), log.size(), 1));
  gzFile gzip = gzopen(folder.path("b.csv.gz").c_str(), "wb");
  gzwrite(gzip, log.data(), static_cast<unsigned>(log.size()));
  gzclose(gzip);
  folder.write("c.csv", log + "a,oops,5,,\n");
  const Finished all = map(zstd, {"b.csv.gz", "c.csv", "--json", "--no-report"}, "a.csv.zst");
  EXPECT_THAT(all.out, HasSubstr("\"deaths\": 300000"));
  EXPECT_THAT(
      all.err,
      HasSubstr(
          "c.csv: skipped a position that is no number in 1 row, first on line 200002: \"oops\""));
  const std::string packed = folder.read("b.csv.gz");
  const Finished cut = map(packed.substr(0, packed.size() / 2), {}, "cut.csv.gz");
  EXPECT_EQ(cut.code, 2);
  EXPECT_THAT(cut.err, HasSubstr("cut.csv.gz: cannot be read"));
}

TEST_F(HeatmapCommand, WhatCannotBeReadIsRefusedWithItsCause) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "it is empty"},
           {std::string(kHeader), "nothing to map"},
           {"a,b\n1,2\n", "--victim-x"},
           {"victim_x,victimX,victim_y\n1,2,3\n", "both"},
           {"victim_x;victim_y\n1,250;7\n", "line 2: \"1,250\" could be"},
           {replaced(std::string(kHeader) + "a,1.5,2.5,3.5,4.5\n", "\\.", ","), "more fields"},
           {clean + "\"axe,1,1,1,1\naxe,1,1,1,1\n", "closing quote"},
           {clean + "axe,long,1,1,1,1\n", "line 6: this row has more fields"},
           {std::string("\xFF\xFEv\0i\0c", 7), "cut short"},
           {std::string("v\0i\0c\0", 6), "UTF-8"}}) {
    const Finished finished = map(text);
    EXPECT_EQ(finished.code, 2) << cause;
    EXPECT_THAT(finished.err, AllOf(HasSubstr(cause), HasSubstr("log.csv")));
    EXPECT_FALSE(std::filesystem::exists(folder.path("out")));
  }
}

TEST_F(HeatmapCommand, AStrayCoordinateGetsAMessageAndNotAHugeGrid) {
  for (const std::vector<std::string>& flags :
       {std::vector<std::string>{"--cell-size", "10"}, {}}) {
    for (const char* stray : {"99999", "-3e38"}) {
      EXPECT_THAT(map(clean + fmt::format("axe,{},0,0,0\n", stray), flags).err,
                  HasSubstr("1 position far from all the others, first on line 6"));
      EXPECT_LT(std::stoi(heat("width")), 40);
    }
  }
  EXPECT_THAT(map(clean, {"--cell-size", "0.001"}).err, HasSubstr("larger --cell-size"));
}

TEST_F(HeatmapCommand, CellsMayBeFarLargerOrSmallerThanAnyTile) {
  map("victim_x,victim_y\n700000,810000\n712000,815000\n", {"--cell-size", "10000"});
  EXPECT_EQ(heat("origin") + heat("cell_size") + heat("width"), "[700000, 810000][10000, 10000]2");
  map("victim_x,victim_y\n0.35,0.05\n0.45,0.05\n", {"--cell-size", "0.1"});
  EXPECT_EQ(heat("origin") + heat("cell_size"), "[0.3, 0][0.1, 0.1]");
}

TEST_F(HeatmapCommand, WhereComparesNumbersAsNumbers) {
  const std::string floors = "x,y,height\n1,1,-700.5\n2,2,-500\n3,3,9\n4,4,10\n5,5,1e2\n";
  const auto kept = [&](const std::string& log, const std::vector<std::string>& clauses) {
    std::vector<std::string> flags{"--json", "--no-report"};
    for (const std::string& clause : clauses) flags.insert(flags.end(), {"--where", clause});
    const Finished finished = map(log, flags);
    EXPECT_EQ(finished.err, "");
    return parse_json(finished.out, {})["deaths"].integer();
  };
  EXPECT_EQ(kept(floors, {"height<-500"}), 1);
  EXPECT_EQ(kept(floors, {"height <= -500"}), 2);
  EXPECT_EQ(kept(floors, {"height>9"}), 2);
  EXPECT_EQ(kept(floors, {"height>=9.0"}), 3);
  EXPECT_EQ(kept(floors, {"height>-600", "height<50"}), 3);
  EXPECT_EQ(kept(replaced(replaced(floors, ",", ";"), "\\.", ","), {"height<-700.25"}), 1);
  EXPECT_EQ(kept(floors + "6,6,roof\n", {"height>9", "height!=roof"}), 2);
  EXPECT_EQ(kept("x,y,weapon\n1,1,<none>\n2,2,axe\n", {"weapon=<none>"}), 1);
}

TEST_F(HeatmapCommand, WhereSaysWhatItCannotCompare) {
  const std::string log = "x,y,height\n1,1,5\n2,2,\n";
  EXPECT_THAT(map(log, {"--where", "height<9"}).err,
              HasSubstr("no number to compare, in 1 row, first on line 3"));
  for (const auto& [clause, cause] : std::vector<std::pair<std::string, std::string>>{
           {"height<9", R"(log.csv, line 4: its "height" is "roof", which is no number)"},
           {"height<low", R"(< needs a number such as -12.5 after it, but found "low")"},
           {"height>=", ">= needs a number"},
           {"height", "put quotes around it"}}) {
    const Finished finished = map(log + "3,3,roof\n", {"--where", clause});
    EXPECT_EQ(finished.code, 2) << clause;
    EXPECT_THAT(finished.err, HasSubstr(cause));
  }
}

TEST_F(HeatmapCommand, ALogWithNoHeaderIsReadWholeOnceItsColumnsAreNamed) {
  map(clean);
  const std::string wanted = folder.read("out/heat.json");
  const std::string rows(kRows);
  for (const std::string& text :
       {rows, "\xEF\xBB\xBF\n" + rows, replaced(replaced(rows, ",", ";"), "\\.", ","),
        replaced(rows, ",", "\t"), replaced(rows, "\n", ",\n")}) {
    const Finished finished =
        map(text, {"--cell-size", "10", "--columns", ",victim_x,victim_y,killer_x,killer_y"});
    EXPECT_EQ(finished.err, "") << text;
    EXPECT_EQ(folder.read("out/heat.json"), wanted) << text;
  }
  folder.write("walk.csv", "1,1\n1,2\n");
  const Finished risk = map("1,1\n", {"--columns", "x,y", "--positions", "walk.csv",
                                      "--position-columns", "x,y", "--sample-seconds", "1"});
  EXPECT_EQ(risk.code, 0) << risk.err;
  EXPECT_THAT(heat("layers"), HasSubstr("exposed_ticks"));
}

TEST_F(HeatmapCommand, ALogWithNoHeaderIsRefusedUntilItsColumnsAreNamedRightly) {
  for (const auto& [flags, cause] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{}, "name all its columns in order, as with --columns"},
           // Taking the row that holds a 1 and a 2 for the header would lose two rows.
           {{"--victim-x", "1", "--victim-y", "2"}, "as with --columns"},
           {{"--columns", "a,b,c"}, "does not name the victim's x and y"},
           {{"--columns", "x,y,killer"}, "columns 1 and 2, which hold no numbers"},
           {{"--columns", "killer,x,y"}, "names 3 columns, but the log has 4"},
           {{"--columns", "x,x,y"}, R"("x" is there twice)"}}) {
    const Finished finished = map("rat,5,6,0\nbat,1,2,0\nrat,7,8,0\n", flags);
    EXPECT_EQ(finished.code, 2) << cause;
    EXPECT_THAT(finished.err, HasSubstr(cause));
  }
}

TEST_F(HeatmapCommand, RowsAboveTheHeaderAreWarnedOfAndAHeaderMayNumberItsColumns) {
  EXPECT_THAT(map("Week 3\n5,6\n7,8\nx,y\n1,2\n").err,
              HasSubstr("comes before the header in 2 rows, first on line 2"));
  const Finished numbered = map("0,1\n5,6\n", {"--victim-x", "0", "--victim-y", "1", "--json"});
  EXPECT_EQ(numbered.err, "");
  EXPECT_THAT(numbered.out, HasSubstr(R"("deaths": 1)"));
}

TEST_F(HeatmapCommand, RefusesMixedMapsUntilOneIsChosen) {
  const char* log = "Map Name,x,y\ndocks,1,1\nold town,1,1\nold town,2,2\n";
  EXPECT_THAT(map(log).err,
              AllOf(HasSubstr("mixes levels"), HasSubstr("--where 'Map Name=old town'")));
  const Finished one = map(log, {"--where", "map_name=old town", "--json"});
  EXPECT_EQ(one.err, "");
  EXPECT_THAT(one.out, HasSubstr("\"deaths\": 2"));
  EXPECT_THAT(map(log, {"--where", "map_name!=old town", "--json"}).out,
              HasSubstr("\"deaths\": 1"));
  EXPECT_THAT(map(log, {"--pool", "map_name", "--json"}).out, HasSubstr("\"deaths\": 3"));
  EXPECT_EQ(map(log, {"--where", "map_name=docks", "--where", "map_name=old town"}).code, 0);
  EXPECT_EQ(map(log, {"--where", "map_name==docks"}).code, 2);
  EXPECT_THAT(map(log, {"--where", "Map Name=Docks"}).err, HasSubstr("\"docks\""));
  EXPECT_THAT(map(log, {"--where", "mapp name=docks"}).err, HasSubstr("did you mean \"Map Name\""));
}

TEST_F(HeatmapCommand, TellsOfRowsThatMayNotBeWhatTheyAreTakenFor) {
  folder.write("at.csv", "x,y\n1,1\n");
  EXPECT_THAT(map("event,x,y\ndeath,1,1\nspawn,2,2\n").err, HasSubstr("mixes kinds of event"));
  EXPECT_THAT(map(clean + "1,2,3\n").err,
              HasSubstr("fewer than the header has, in 1 row, first on line 6"));
  EXPECT_THAT(map(clean, {"at.csv"}).err, HasSubstr("unlike columns"));
  EXPECT_THAT(map(clean, {"./log.csv"}).err, HasSubstr("given twice"));
  EXPECT_THAT(map(clean + replaced("0123456789", ".", "axe,5,5,0,0\n")).err,
              HasSubstr("exactly (0, 0)"));
  EXPECT_THAT(map(clean, {"--positions", "at.csv", "--cell-size", "10"}).err,
              HasSubstr("75% of the deaths lie in cells where no position"));
  EXPECT_THAT(map("x,y\n5000000000,1\n5000000007,2\n", {}).err, HasSubstr("--offset"));
}

TEST_F(HeatmapCommand, Utf16ReadsAsUtf8DoesAcrossBlocks) {
  std::u16string wide = u"\uFEFFweapon,x,y\r\n";
  std::string narrow = "weapon,x,y\n";
  for (int row = 0; row < 60'000; ++row) {
    wide += std::u16string(row % 3, u'\u00E9') + u"\U0001F5E1,5,15\r\n";
    for (int letter = 0; letter < row % 3; ++letter) narrow += "\u00E9";
    narrow += "\U0001F5E1,5,15\n";
  }
  map(narrow);
  const std::string wanted = folder.read("out/findings.json") + heat("layers");
  for (const bool is_big_endian : {false, true}) {
    std::string bytes;
    for (const char16_t unit : wide) {
      bytes += static_cast<char>(is_big_endian ? unit >> 8U : unit);
      bytes += static_cast<char>(is_big_endian ? unit : unit >> 8U);
    }
    EXPECT_EQ(map(bytes).err, "");
    EXPECT_EQ(folder.read("out/findings.json") + heat("layers"), wanted);
  }
}

TEST_F(HeatmapCommand, StrayQuotesThatWouldSwallowRowsAreRefused) {
  for (const char* log : {"x,y,note\n1,1,\"big\n2,2,a\n3,3,club\"\n4,4,b\n",
                          "note,x,y\n\"big,1,1\nclub\",2,2\n", "x,y,note\r1,1,\"big\r2,2,club\"\r",
                          "x,y,note\n1,1,\"big\n,,\"club\n", "x,y,\"note\n1,1,a\"\n2,2,b\n"})
    EXPECT_THAT(map(log).err, HasSubstr("swallow the rows")) << log;
  EXPECT_EQ(map("x,y,note\n1,1,6\" nail\n2,2,9\" nail\n").err, "");
}

TEST_F(HeatmapCommand, LevelsAreNotPooledWhateverTheirColumnIsCalled) {
  const auto log = [](const char* column, const char* first, const char* second) {
    return fmt::format("{0},x,y\n{1},1,1\n{1},9,9\n{2},2,2\n{2},8,8\n", column, first, second);
  };
  for (const char* column : {"scene_name", "LevelID", "stage", "currentscene", "props.world",
                             "death_map", "scene_build_index", "levelPlayed", "room", "Karte"})
    EXPECT_THAT(map(log(column, "dock", "mill")).err, HasSubstr("--pool")) << column;
  EXPECT_THAT(map(log("type", "dock.tmx", "mill.tmx")).err, HasSubstr("--where type=dock.tmx"));
  for (const char* column : {"player_level", "level_time", "team", "mode"})
    EXPECT_EQ(map(log(column, "1", "2")).err, "") << column;
  EXPECT_EQ(map("room,x,y\nhall,1,1\nhall,4,9\nvault,5,1\nvault,9,9\n").err, "");
}

TEST_F(HeatmapCommand, AColumnWhoseValuesDieInDifferentPlacesIsTakenForALevel) {
  Random random(5);
  std::string two_levels = "q,x,y\n";
  std::string one_level = two_levels;
  for (int row = 0; row < 400; ++row) {
    // Each level has its deaths at two opposite corners.
    const int level = row % 2;
    const int corner = random.below(2);
    const int x = 100 * corner + random.below(20);
    const int y = 100 * (corner ^ level) + random.below(20);
    two_levels += fmt::format("{},{},{}\n", level, x, y);
    one_level += fmt::format("{},{},{}\n", random.below(2), x, y);
  }
  EXPECT_THAT(map(two_levels).err, HasSubstr("seems to mix levels"));
  EXPECT_EQ(map(two_levels, {"--pool", "q"}).code, 0);
  EXPECT_EQ(map(one_level).err, "");
}

TEST_F(HeatmapCommand, RowsThatCannotBeCountedRightlyAreRefusedUntilTheUserChooses) {
  EXPECT_THAT(map("victim,x,y\nplayer,1,1\nrat,2,2\n").err, HasSubstr("--where victim=player"));
  for (const char* column : {"victim_team", "target"})
    EXPECT_EQ(map(column + std::string(",x,y\nPlayer1,1,1\nrat,2,2\n")).code, 2) << column;
  for (const char* column : {"event", "type", "action"})
    EXPECT_THAT(map(column + std::string(",x,y\njump,1,1\njump,3,3\ndeath,2,2\n")).err,
                HasSubstr("=death"))
        << column;
  EXPECT_EQ(map("victim,x,y\nann,1,1\nbob,2,2\n").err, "");
  EXPECT_EQ(map(clean + "axe,long,1,1,1,1\n", {"--skip-bad-rows"}).code, 0);
  folder.write("at.csv", "x,y,dt\n1,1,0.5\n1,1,NULL\n");
  EXPECT_THAT(map("x,y\n1,1\n", {"--positions", "at.csv"}).err,
              HasSubstr("line 3: its \"dt\" is no number"));
  EXPECT_EQ(map("x,y\n1,1\n", {"--positions", "at.csv", "--sample-seconds", "1"}).code, 0);
}

TEST_F(HeatmapCommand, AllPositionsFollowTheVictimsOntoXAndZAndMillisecondsAreKnown) {
  const char* log =
      "victim_x,victim_y,victim_z,killer_x,killer_y,killer_z\n5,1,5,5,1,25\n5,1,15,5,1,25\n";
  EXPECT_THAT(map(log).err, HasSubstr("--victim-y victim_z"));
  folder.write("at.csv", "x,y,z,dt (ms)\n5,1,5,250\n5,1,15,500\n");
  EXPECT_EQ(map(log, {"--cell-size", "10", "--victim-y", "victim_z", "--positions", "at.csv"}).err,
            "");
  const Heat logged = parse_heat(folder.read("out/heat.json"), "");
  EXPECT_EQ(logged.killer_positions, (Counts{0, 0, 2}));
  EXPECT_EQ(logged.exposed_ticks, (Counts{250, 500, 0}));
}

TEST_F(HeatmapCommand, EvenDeathsOnWholeTilesOrBesideAnOutlierGiveNoFinding) {
  Random random(3);
  std::string log = "x,y\n";
  for (int row = 0; row < 3000; ++row) {
    const int x = random.below(16);
    log += fmt::format("{},{}\n", x + 1, random.below(12));
  }
  for (const std::string& text : {log, log + "60,60\n"}) {
    map(text, {});
    EXPECT_EQ(heat("cell_size"), "[1, 1]");
    EXPECT_EQ(one_line_json(findings()["findings"]), "[]");
  }
}

TEST_F(HeatmapCommand, ScaleAndYUpPlaceALogOnItsPicture) {
  folder.write("floor.png", Canvas(40, 30).png());
  const char* log = "x,y\n3.5,0.5\n";
  EXPECT_EQ(map(log, {"--image", "floor.png", "--scale", "10", "--y-up", "--cell-size", "10"}).err,
            "");
  EXPECT_EQ(heat("layers"), R"({"player_deaths": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]})");
  EXPECT_THAT(map(log, {"--image", "floor.png", "--offset", "-50,0"}).err,
              HasSubstr("off the background"));
  EXPECT_THAT(map(log, {"--image", "log.csv"}).err, HasSubstr("no PNG"));
}

TEST_F(HeatmapCommand, WithPositionsTheQuietDeadlyPlaceIsFoundToo) {
  std::string kills = "match,victim_x,victim_y,weapon\n";
  std::string positions = "match,pos_x,pos_y\n";
  for (int match = 0; match < 200; ++match) {
    for (int x = 5; x < 200; x += 10) {
      const int samples = x == 15 ? 100 : 10;
      for (int i = 0; i < (x == 185 ? 1 : samples); ++i)
        positions += fmt::format("{},{},5\n", match, x);
    }
    kills += fmt::format("{0},15,5,sword\n{0},{1},5,trap\n", match, match % 4 == 0 ? 185 : 15);
  }
  folder.write("at.csv", positions);
  map(kills);
  EXPECT_EQ(findings()["findings"].items().at(0)["x"].number(), 15);
  EXPECT_THAT(
      map(kills, {"--cell-size", "10", "--positions", "at.csv", "--sample-seconds", "0.5"}).out,
      Not(HasSubstr("not risk")));
  // The busy place takes seven times as many lives, so it still ranks first.
  const Value quiet = findings()["findings"].items().at(1);
  EXPECT_EQ(quiet["x"].number(), 185);
  EXPECT_EQ(quiet["deaths_per_second"]["value"].number(), 0.5);
  EXPECT_EQ(quiet["killers"].items().at(0)["cause"].text(), "trap");
}

TEST_F(HeatmapCommand, ARunsOwnLogOverItsScenarioGivesItsOwnLayers) {
  folder.write("room.peril.json", kRoom);
  ASSERT_EQ(folder.peril({"run", "room.peril.json", "--no-report", "--out", "run"}).code, 0);
  const std::string with_an_enemy =
      folder.read("run/kills.csv") + "9999,1,w#1,45,45,player,45,45,melee,player,,,1\n";
  EXPECT_EQ(map(with_an_enemy, {"--map", "room.peril.json"}).err, "");
  const Heat played = parse_heat(folder.read("run/heat.json"), "");
  const Heat logged = parse_heat(folder.read("out/heat.json"), "");
  EXPECT_EQ(logged.layout, played.layout);
  EXPECT_EQ(logged.walls, played.walls);
  EXPECT_EQ(logged.player_deaths, played.player_deaths);
  EXPECT_EQ(logged.killer_positions, played.killer_positions);
}

}  // namespace
}  // namespace peril::test
