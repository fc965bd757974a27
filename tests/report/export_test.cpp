#include <fmt/core.h>
#include <gmock/gmock.h>
#include <stb_image.h>

#include "core/text.h"
#include "files/json/json.h"
#include "import/art.h"
#include "report/canvas.h"
#include "support/files.h"

namespace peril::test {
namespace {

using testing::HasSubstr;

constexpr Colour kGrass = Colour::hex(0x00c000);
constexpr Colour kStone = Colour::hex(0x808080);

// Eight cells in a row: five that the player roams, a wall, and two that it cannot reach.
constexpr std::string_view kTmx =
    R"(<map version="1.8" orientation="orthogonal" width="8" height="1" tilewidth="16" tileheight="16" infinite="{}">
  <tileset firstgid="1" source="../art/set.tsx"/>
  <layer id="1" name="ground" width="8" height="1"><data encoding="csv">{}</data></layer>
</map>)";
constexpr std::string_view kTmj =
    R"({"type": "map", "orientation": "orthogonal", "width": 8, "height": 1, "tilewidth": 16, "tileheight": 16,
  "tilesets": [{"firstgid": 1, "source": "../art/set.tsx"}],
  "layers": [{"id": 1, "type": "tilelayer", "name": "ground", "width": 8, "height": 1, "opacity": 1, "visible": true, "data": [1, 1, 1, 1, 1, 2, 1, 1]}]})";

class TiledArt : public testing::Test {
 protected:
  TiledArt() {
    Canvas tiles(32, 16);
    tiles.fill({0, 0, 16, 16}, kGrass);
    tiles.fill({16, 0, 16, 16}, kStone);
    folder.write("art/tiles.png", tiles.png());
    folder.write(
        "art/set.tsx",
        R"(<tileset name="set" tilewidth="16" tileheight="16" tilecount="2" columns="2"><image source="tiles.png" width="32" height="16"/></tileset>)");
    folder.write("maps/a.tmx", fmt::format(kTmx, 0, "1,1,1,1,1,2,1,1"));
    folder.write("maps/b.tmj", kTmj);
    folder.write(
        "maps/c.tmx",
        fmt::format(kTmx, 1, R"(<chunk x="0" y="0" width="8" height="1">1,1,1,1,1,2,1,1</chunk>)"));
    folder.write("s.peril.json",
                 R"({"map": {"file": "maps/a.tmx", "solid": "tile=1"}, "duration": 200,
      "player": {"at": [8, 8], "bot": "random"}, "things": [{"id": "<pit>", "type": "hazard", "at": [74, 8]}]})");
  }

  std::string play(const std::string& map) const {
    const Finished finished = folder.peril(
        {"run", "s.peril.json", "--set", "map.file=" + map, "--out", "out", "--no-report"});
    EXPECT_EQ(finished.code, 0) << finished.err;
    return folder.read("out/summary.json");
  }

  // The colour near the top of each cell, as Tiled itself draws it.
  std::vector<Colour> rasterized(const std::string& map, const char* flags) const {
    const Path png = folder.path("drawn.png");
    const std::string command =
        fmt::format("QT_QPA_PLATFORM=offscreen tmxrasterizer {} {} {} 2>/dev/null", flags,
                    shell_quoted(folder.path(map).string()), shell_quoted(png.string()));
    EXPECT_EQ(std::system(command.c_str()), 0) << command;
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load(png.c_str(), &width, &height, nullptr, 3), stbi_image_free);
    std::vector<Colour> colours;
    for (std::ptrdiff_t x = 8; pixels && x < 128; x += 16) {
      const stbi_uc* pixel = pixels.get() + 3 * (std::ptrdiff_t{5} * width + x);
      colours.push_back({pixel[0], pixel[1], pixel[2]});
    }
    return colours;
  }

  Scratch folder;
};

TEST_F(TiledArt, TiledDrawsTheExportedLayersOverTheMapsOwnArt) {
  for (const std::string name : {"a.tmx", "b.tmj", "c.tmx"}) {
    const std::string summary = play("maps/" + name);
    const std::string copy = "else/where/" + name;
    ASSERT_EQ(folder.peril({"export", "out", "-o", copy}).code, 0) << name;
    const std::vector<Colour> cells = rasterized(copy, "--hide-layer findings");
    ASSERT_EQ(cells.size(), 8);
    EXPECT_GT(cells[0].red, 150) << "safe ground is pale in " << name;
    EXPECT_LT(cells[4].green, 100) << "the pit is dark in " << name;
    EXPECT_TRUE(cells[5] == kStone && cells[7] == kGrass) << "unvisited ground is bare in " << name;
    EXPECT_FALSE(rasterized(copy, "") == cells) << "findings show in " << name;
    EXPECT_THAT(folder.read(copy), HasSubstr("1. The hazard "));
    EXPECT_EQ(play(copy), summary) << "the copy plays as the map does";
  }
}

TEST_F(TiledArt, ExportReplacesAnEarlierOverlayAndNoFileUnasked) {
  play("maps/a.tmx");
  ASSERT_EQ(folder.peril({"export", "out"}).code, 0);
  EXPECT_THAT(folder.read("a-danger.tmx"), HasSubstr("source=\"art/set.tsx\""));
  EXPECT_THAT(folder.peril({"export", "out"}).err, HasSubstr("--force"));
  EXPECT_THAT(folder.peril({"export", "out", "-o", "maps/a.tmx", "--force"}).err,
              HasSubstr("never replaces an input"));
  play("a-danger.tmx");
  ASSERT_EQ(folder.peril({"export", "out", "-o", "again.tmx"}).code, 0);
  const std::string again = folder.read("again.tmx");
  EXPECT_EQ(again.find("<group"), again.rfind("<group"));
  EXPECT_EQ(again.find("peril danger"), again.rfind("peril danger"));
}

TEST_F(TiledArt, ExportRewritesFilesInListsAndClassesButNotUrls) {
  std::string xml = folder.read("maps/a.tmx");
  folder.write("maps/a.tmx", xml.insert(xml.find("<tileset"), R"(<properties>
      <property name="web" type="file" value="https://example.invalid/a.ogg"/>
      <property name="all" type="list"><item type="file" value="list.ogg"/></property>
      <property name="one" type="class" propertytype="Sound"><properties>
        <property name="clip" type="file" value="member.ogg"/></properties></property></properties>)"));
  folder.write("maps/b.tmj", R"({"properties": [
      {"name": "web", "type": "file", "value": "https://example.invalid/a.ogg"},
      {"name": "all", "type": "list", "value": [{"type": "file", "value": "list.ogg"}]},
      {"name": "one", "type": "class", "propertytype": "Sound", "value": {"clip": "member.ogg"}}], )" +
                                 std::string(kTmj.substr(1)));
  folder.write("game.tiled-project", R"({"propertyTypes": [{"name": "Sound", "type": "class",
      "members": [{"name": "clip", "type": "file", "value": ""}]}]})");
  for (const std::string name : {"a.tmx", "b.tmj"}) {
    play("maps/" + name);
    ASSERT_EQ(folder.peril({"export", "out", "-o", name}).code, 0);
    EXPECT_THAT(folder.read(name),
                testing::AllOf(HasSubstr("\"https://example.invalid/a.ogg\""),
                               HasSubstr("\"maps/list.ogg\""), HasSubstr("\"maps/member.ogg\"")));
  }
}

TEST_F(TiledArt, TheAddedTilesetStartsAboveEveryTileOfTheMap) {
  folder.write("art/set.tsx", R"(<tileset tilewidth="16" tileheight="16" tilecount="262144"/>)");
  play("maps/b.tmj");
  ASSERT_EQ(folder.peril({"export", "out"}).code, 0);
  EXPECT_GT(read_json(folder.path("b-danger.tmj"))["tilesets"].items().back()["firstgid"].integer(),
            262144);
}

TEST_F(TiledArt, ARunOfTheFirstEngineWhoseTileWasAGidStillOpens) {
  play("maps/a.tmx");
  for (const auto& [file, from, to] : {std::tuple{"out/inputs/scenario.json", "tile=1", "tile=2"},
                                       {"out/summary.json", R"("engine": 2)", R"("engine": 1)"}}) {
    std::string text = folder.read(file);
    ASSERT_THAT(text, HasSubstr(from));
    replace_all(text, from, to);
    folder.write(file, text);
  }
  const Finished report = folder.peril({"report", "out"});
  EXPECT_EQ(report.code, 0) << report.err;
}

TEST_F(TiledArt, AnExportedCopyHasNoExportTarget) {
  std::string xml = folder.read("maps/a.tmx");
  folder.write(
      "maps/a.tmx",
      xml.insert(xml.find("<tileset"),
                 R"(<editorsettings><export target="game.lua" format="lua"/></editorsettings>)"));
  folder.write("maps/b.tmj",
               R"({"editorsettings": {"export": {"target": "game.lua", "format": "lua"}}, )" +
                   std::string(kTmj.substr(1)));
  for (const auto& [map, copy] :
       {std::pair{"maps/a.tmx", "a-danger.tmx"}, {"maps/b.tmj", "b-danger.tmj"}}) {
    play(map);
    ASSERT_EQ(folder.peril({"export", "out"}).code, 0);
    EXPECT_THAT(folder.read(copy), testing::Not(HasSubstr("game.lua")));
    EXPECT_THAT(folder.read(Path("out/inputs/level") / map), testing::Not(HasSubstr("game.lua")));
    EXPECT_THAT(folder
                    .peril({"run", "s.peril.json", "--set", std::string("map.file=") + map, "--out",
                            "out", "--no-report", "--resume"})
                    .err,
                HasSubstr("going on from"));
  }
}

TEST_F(TiledArt, NoCommandReplacesALevelsPictureOrTilesetEvenWithForce) {
  play("maps/a.tmx");
  std::filesystem::copy(folder.path("art/tiles.png"), folder.path("art/copy.tiles.png"));
  std::string set = folder.read("art/set.tsx");
  folder.write("art/set.tsx", set.insert(set.find("tiles.png"), "copy."));
  for (std::vector<std::string> command : std::vector<std::vector<std::string>>{
           {"map", "s.peril.json", "--png", "art/copy.tiles.png"},
           {"map", "maps/a.tmx", "--png", "maps/../art/copy.tiles.png"},
           {"init", "maps/a.tmx", "-o", "art/set.tsx"},
           {"init", "maps/a.tmx", "-o", "art/copy.tiles.png"},
           {"export", "out", "-o", "art/copy.tmx"}}) {
    command.emplace_back("--force");
    EXPECT_THAT(folder.peril(command).err, HasSubstr("never replaces an input")) << command[0];
  }
  EXPECT_EQ(folder.read("art/copy.tiles.png"), folder.read("art/tiles.png"));
}

TEST_F(TiledArt, TheArtTravelsWithTheRunAndItsLackStopsNothing) {
  play("maps/a.tmx");
  std::filesystem::remove(folder.path("art/tiles.png"));
  ASSERT_EQ(folder.peril({"report", "out"}).code, 0);
  EXPECT_THAT(folder.read("out/report.html"), HasSubstr("data:image/png"));
  folder.write("art/tiles.png", "a secret, and no picture");
  play("maps/a.tmx");
  EXPECT_FALSE(std::filesystem::exists(folder.path("out/inputs/level/art/tiles.png")));
}

TEST_F(TiledArt, AnLdtkLevelsTilesAreLaidFromTheBottomLayerUp) {
  const Path path =
      folder.write("maps/p.ldtk", R"({"levels": [{"identifier": "L", "layerInstances": [
    {"__gridSize": 16, "__tilesetRelPath": "../art/tiles.png", "__pxTotalOffsetX": 4, "gridTiles": [{"px": [16, 0], "src": [16, 0], "f": 1}]},
    {"__gridSize": 16, "__tilesetRelPath": "../art/tiles.png", "visible": false, "gridTiles": [{"px": [0, 0], "src": [0, 0]}]},
    {"__gridSize": 16, "__tilesetRelPath": "../art/tiles.png", "autoLayerTiles": [{"px": [0, 16], "src": [0, 0]}]}]}]})");
  FileCache files;
  const Art art = read_art(path, "", files);
  ASSERT_EQ(art.placed().size(), 2);
  EXPECT_EQ(art.placed()[0].at, (Point{0, 16}));
  EXPECT_EQ(art.placed()[1].at, (Point{36, 0}));
  EXPECT_EQ(art.stamps()[1], (Art::Stamp{0, {16, 0, 16, 16}, {-1, 0, 0, 1}}));
}

}  // namespace
}  // namespace peril::test
