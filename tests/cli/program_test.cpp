#include <gmock/gmock.h>

#include "core/text.h"
#include "files/json/json.h"
#include "support/files.h"
#include "support/room.h"

namespace peril::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(Program, HelpHasExamples) {
  const Scratch folder;
  for (const std::string command :
       {"demo", "init", "run", "trace", "validate", "map", "chart", "path"}) {
    const Finished help = folder.peril({command, "--help"});
    EXPECT_EQ(help.code, 0);
    EXPECT_THAT(help.out, HasSubstr("Examples:\n  peril " + command));
  }
}

TEST(Program, BadUsageOrInputExitsWith2AndWritesNothing) {
  const Scratch folder;
  folder.write("a.json", kRoom);
  const std::vector<std::vector<std::string>> cases{{},
                                                    {"rnu"},
                                                    {"run"},
                                                    {"run", "gone.json"},
                                                    {"run", "."},
                                                    {"run", "a.json", "gone.json"},
                                                    {"run", "a.json", "--episodes", "0"},
                                                    {"run", "a.json", "--seed", "1.5"},
                                                    {"run", "a.json", "--threads", "-1"},
                                                    {"run", "a.json", "--out", ""},
                                                    {"run", "a.json", "--bogus"},
                                                    {"run", "a.json", "--set", "player.lives=0"},
                                                    {"run", "a.json", "--heat", "a.json"},
                                                    {"map", "a.json", "--solid", "layer=walls"},
                                                    {"init", "a.json", "-o", "b.json"},
                                                    {"trace", "a.json", "--episode", "-1"}};
  for (const std::vector<std::string>& arguments : cases) {
    SCOPED_TRACE(joined(arguments, " "));
    const Finished finished = folder.peril(arguments);
    EXPECT_EQ(finished.code, 2);
    EXPECT_EQ(finished.out, "");
    EXPECT_NE(finished.err, "");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  }
}

TEST(Program, TheDemoNeedsNoFileAndSaysWhereItsReportIs) {
  const Scratch folder;
  const Finished demo = folder.peril({"demo", "--episodes", "5"});
  EXPECT_EQ(demo.code, 0);
  EXPECT_THAT(demo.out, HasSubstr("runs/demo/report.html"));
  EXPECT_THAT(folder.read("runs/demo/report.html"), StartsWith("<!DOCTYPE html>"));
}

TEST(Program, ValidateGoesOnAfterAFaultAndFailsOnAWarningOnlyIfStrict) {
  const Scratch folder;
  folder.write("bad.json", "{");
  folder.write("ragged.json", R"({"map": {"rows": ["P.", "."]}, "player": {"at": "name=P"}})");
  EXPECT_EQ(folder.peril({"validate", "ragged.json"}).code, 0);
  EXPECT_EQ(folder.peril({"validate", "ragged.json", "--strict"}).code, 1);
  const Finished both = folder.peril({"validate", "bad.json", "ragged.json"});
  EXPECT_EQ(both.code, 2);
  EXPECT_THAT(both.out, HasSubstr("ragged.json: valid"));
}

TEST(Program, MapPrintsJsonEvenOfNamesThatAreNotUtf8) {
  const Scratch folder;
  folder.write("a.tmx",
               "<map orientation='orthogonal' width='2' height='1' tilewidth='10' "
               "tileheight='8'><objectgroup name='O'><object name='caf\xE9' width='10' "
               "height='8'/></objectgroup></map>");
  const Finished finished = folder.peril({"map", "a.tmx", "--solid", "layer=O", "--json"});
  ASSERT_EQ(finished.code, 0) << finished.err;
  const Value map = parse_json(finished.out, {});
  EXPECT_EQ(map["rows"].items().at(0).text(), "#.");
  EXPECT_EQ(map["objects"].items().at(0)["y"].number(), 4);
}

TEST(Program, MapShowsAScenarioAsSetChangesItAndRefusesToSetALevel) {
  const Scratch folder;
  folder.write("a.txt", "P.#\n");
  folder.write("a.json", R"({"map": {"file": "a.txt"}, "player": {"at": "name=P"}})");
  EXPECT_THAT(folder.peril({"map", "a.json", "--set", "map.tile_size=16"}).out,
              HasSubstr("cells of 16 by 16 px"));
  const Finished level = folder.peril({"map", "a.txt", "--set", "map.tile_size=16"});
  EXPECT_EQ(level.code, 2);
  EXPECT_THAT(level.err, HasSubstr("a.txt: --set changes a scenario"));
}

TEST(Program, DashOIsShortForOut) {
  const Scratch folder;
  folder.write("a.json", R"({"map": {"rows": ["P"]}, "duration": 2, "player": {"at": "name=P"}})");
  EXPECT_EQ(folder.peril({"run", "a.json", "--episodes", "1", "--no-report", "-o", "here"}).code,
            0);
  EXPECT_TRUE(std::filesystem::exists(folder.path("here/run.json")));
}

}  // namespace
}  // namespace peril::test
