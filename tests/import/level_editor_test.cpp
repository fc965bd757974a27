#include <fmt/core.h>
#include <gmock/gmock.h>

#include <functional>

#include "core/text.h"
#include "import/formats.h"
#include "import/json_span.h"
#include "import/tiled/editor.h"
#include "support/godot.h"
#include "support/ldtk.h"
#include "support/tiled.h"

namespace peril::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// A level's file, with the edits that were made to it in memory.
class EditedFile {
 public:
  explicit EditedFile(Path path, LevelOptions options = {{10, 10}})
      : path_(std::move(path)), options_(std::move(options)), original_(read_file(path_)) {}

  std::unique_ptr<LevelEditor> editor() { return level_editor(path_, options_, files_); }
  const std::string& text() { return files_.read(path_); }
  Level level() {
    Warnings warnings;
    return read_level(path_, options_, files_, warnings);
  }
  std::vector<Point> places() {
    std::vector<Point> all;
    for (const Object& object : level().objects) all.push_back(object.position());
    return all;
  }
  // Returns the original text with parts of it replaced, each given as a pair.
  std::string original_with(std::initializer_list<std::pair<const char*, const char*>> changes) {
    std::string changed = original_;
    for (const auto& [from, to] : changes) replace_all(changed, from, to);
    EXPECT_EQ(read_file(path_), original_);
    return changed;
  }

 private:
  Path path_;
  LevelOptions options_;
  std::string original_;
  FileCache files_;
};

constexpr Point kTenPixels{10, 10};

TEST(JsonSpan, CommentsAndBracketsInTextDoNotMisleadIt) {
  const std::string text = R"( /* [ */ {"a": "]\"}", // {
    "b": [1, {"c": [2]} , 3e1]})";
  const JsonSpan root = JsonSpan::root_of(text);
  EXPECT_EQ(root["a"].text(), "]\"}");
  EXPECT_EQ(root["b"].items().at(2).number(), 30);
  EXPECT_FALSE(root["c"].exists());
}

TEST(LevelEditor, ATmxKeepsEveryOtherByte) {
  const Scratch folder;
  EditedFile file(folder.write(
      "a.tmx", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n" + tmx(R"(
 <!-- Mine &amp; only mine. -->
 <editorsettings><export target="game.json" format="json"/></editorsettings>
 <layer name="a &lt; b" width="3" height="2"><data encoding="csv">
1,0,2147483650,
1,1,1
</data></layer>
 <objectgroup name="things" offsetx="5">
  <object id="1" name="bat" x="1.5" y="2"/>
  <object id="2" name="rat" x="7" y="8"/>
  <object id="3" x="0" y="0"><polyline points="0,0 4,4"/></object>
 </objectgroup>
)",
                                                                      R"(infinite="0")")));
  const auto editor = file.editor();
  editor->move("1", {10, -0.25});
  editor->remove("2");
  editor->set_points("3", {{15, 5}, {25, 5}});
  editor->copy_cells({{{25, 5}, {15, 5}}}, kTenPixels);
  EXPECT_EQ(file.text(),
            file.original_with({{R"(x="1.5" y="2")", R"(x="11.5" y="1.75")"},
                                {"\n  <object id=\"2\" name=\"rat\" x=\"7\" y=\"8\"/>", ""},
                                {R"(x="0" y="0"><polyline points="0,0 4,4")",
                                 R"(x="10" y="5"><polyline points="0,0 10,0")"},
                                {"1,0,2147483650", "1,2147483650,2147483650"}}));
  editor->copy("1", {0, 10}, std::nullopt);
  editor->set_property("4", "speed", {Property::Kind::number, "2.5"});
  const Object copy = file.level().objects.at(1);
  EXPECT_EQ(copy.position(), (Point{16.5, 11.75}));
  EXPECT_EQ(copy.tags.properties.at("speed").text, "2.5");
  EXPECT_THAT(file.text(), HasSubstr(R"(nextobjectid="5")"));
}

TEST(LevelEditor, PackedTilesKeepTheirEncodingAndTheirChunks) {
  for (const char* compression : {"", "zlib", "gzip", "zstd"}) {
    const std::string data = tiled::encode_gids({1, 0, 0, 1, 1, 1}, compression);
    const Scratch folder;
    EditedFile xml(
        folder.write("a.tmx", tmx(fmt::format(R"(<layer name="walls" width="3" height="2">
        <data encoding="base64" compression="{}"> {} </data></layer>)",
                                              compression, data))));
    EditedFile json(
        folder.write("a.tmj", fmt::format(R"({{"orientation": "orthogonal", "infinite": true,
        "tilewidth": 10, "tileheight": 10, "layers": [{{"type": "tilelayer", "name": "walls", "encoding": "base64",
        "compression": "{}", "chunks": [{{"x": -3, "y": 0, "width": 3, "height": 2, "data": "{}"}}]}}]}})",
                                          compression, data)));
    xml.editor()->copy_cells({{{5, 5}, {25, 5}}}, kTenPixels);
    json.editor()->copy_cells({{{-25, 5}, {-5, 5}}}, kTenPixels);
    for (EditedFile* file : {&xml, &json})
      EXPECT_EQ(picked_tiles(file->level(), "layer=walls"), "#.# ###") << compression;
    EXPECT_THROW(json.editor()->copy_cells({{{-25, 5}, {95, 5}}}, kTenPixels), InputError);
  }
}

TEST(LevelEditor, ATmjKeepsEveryOtherByte) {
  const Scratch folder;
  EditedFile file(folder.write("a.tmj", tmj(R"("nextobjectid":9, "layers": [
      {"type": "tilelayer", "name": "walls", "width": 3, "height": 2, "data":[1, 0, 0,
         1, 1, 1], "opacity":1.0},
      {"type": "group", "layers": [{"type": "objectgroup", "objects": [
         {"id":1, "x":1, "y":2, "width":4, "height":4},
         {"id":2, "x":7, "y":8, "properties": [{"name":"hp", "type":"int", "value":3}]}]}]}])")));
  const auto editor = file.editor();
  editor->copy("1", {10, 0}, Point{20, 10});
  editor->remove("1");
  editor->set_property("2", "hp", {Property::Kind::number, "5"});
  EXPECT_THROW(editor->set_property("2", "hp", {Property::Kind::number, "0.5"}), InputError);
  editor->copy_cells({{{15, 5}, {15, 15}}}, kTenPixels);
  EXPECT_EQ(file.text(),
            file.original_with(
                {{"\"nextobjectid\":9", "\"nextobjectid\":10"},
                 {"1, 1, 1]", "1, 0, 1]"},
                 {"{\"id\":1, \"x\":1, \"y\":2, \"width\":4, \"height\":4},\n         ", ""},
                 {"\"value\":3}]}",
                  "\"value\":5}]},\n         {\"id\":9, \"x\":11, \"y\":2, \"width\":20, "
                  "\"height\":10}"}}));
}

TEST(LevelEditor, AnLdtkProjectChangesInTheOneLevelAndInBothFormsOfAField) {
  const Scratch folder;
  const auto level = [](const char* name, const char* id) {
    return ldtk::level(
        name, 30, 20,
        ldtk::int_grid(3, 2, "1,0,0,\n1,1,2") + "," +
            ldtk::entities(ldtk::entity("Mob", id, 15, 10,
                                        R"({"__identifier": "patrol", "__type": "Array<Point>",
                                            "__value": [], "realEditorValues": []})")));
  };
  const Path path =
      folder.write("a.ldtk", ldtk::project_of(level("One", "a") + "," + level("Two", "b")));
  EditedFile file(path, {kTenPixels, "Two"});
  const auto editor = file.editor();
  editor->copy_cells({{{5, 5}, {25, 5}}}, kTenPixels);
  editor->move("b", {10, 0});
  editor->set_property("b", "patrol",
                       {Property::Kind::list, {}, {{Property::Kind::point, {}, {}, {25, 15}}}});
  editor->copy("b", {-20, 0}, std::nullopt);
  EXPECT_THROW(editor->remove("a"), InputError);
  EXPECT_EQ(picked_tiles(file.level(), "name=stone"), "#.# ##.");
  EXPECT_THAT(file.places(), ElementsAre(Point{25, 5}, Point{5, 5}));
  EXPECT_EQ(file.level().objects[0].tags.properties.at("patrol").items.at(0).point,
            (Point{25, 15}));
  EXPECT_THAT(file.text(), HasSubstr(R"("params": ["2,1"])"));
  EXPECT_THAT(file.text(), HasSubstr(level("One", "a")));
  editor->remove("b");
  EXPECT_THAT(file.places(), ElementsAre(Point{5, 5}));
}

TEST(LevelEditor, AGodotNodeGoesWithItsChildrenAndConnections) {
  const GodotProject project;
  EditedFile file(project.scene("level.tscn", "[node name=\"Level\" type=\"Node2D\"]\n" +
                                                  tile_layer("Walls", {"#..", "###"}) + R"(
[node name="Foes" type="Node2D" parent="."]
scale = Vector2(2, 2)

[node name="Bat" type="Area2D" parent="Foes"]
position = Vector2(10, 4)

[node name="Shape" type="CollisionShape2D" parent="Foes/Bat"]
shape = SubResource("box")

[node name="Batman" type="Marker2D" parent="Foes"]

[connection signal="body_entered" from="Foes/Bat" to="." method="hit"]
)"));
  const auto editor = file.editor();
  editor->move("Foes.Bat", {4, 0});
  editor->move("Foes.Batman", {0, 2});
  EXPECT_EQ(file.text(),
            file.original_with({{"Vector2(10, 4)", "Vector2(12, 4)"},
                                {R"("Marker2D" parent="Foes"])",
                                 "\"Marker2D\" parent=\"Foes\"]\nposition = Vector2(0, 1)"}}));
  editor->copy("Foes.Bat", {16, 0}, std::nullopt);
  editor->remove("Foes.Bat");
  editor->copy_cells({{{8, 8}, {40, 8}}, {{24, 8}, {24, 24}}}, {16, 16});
  EXPECT_THAT(file.places(), ElementsAre(Point{40, 8}, Point{0, 2}));
  EXPECT_THAT(file.text(), HasSubstr(R"(from="Foes/Bat2" to=".")"));
  EXPECT_THAT(file.text(), Not(HasSubstr(R"(Foes/Bat")")));
  EXPECT_THAT(rows_of_level(file.level()), ElementsAre("#.#", "#.#"));
}

TEST(LevelEditor, AQuoteInAnAttributeSurvives) {
  const Scratch folder;
  EditedFile file(folder.write(
      "a.tmx", tmx(R"(<objectgroup><object id="1" name='say "hi"' x="1" y="2"/></objectgroup>)")));
  file.editor()->move("1", {1, 0});
  EXPECT_EQ(file.level().objects.at(0).tags.name, R"(say "hi")");
}

TEST(LevelEditor, AGodotIntTakesNoFractionAndAnEmptyLayerNoHarm) {
  const GodotProject project;
  EditedFile file(project.scene(
      "level.tscn", "[node name=\"Level\" type=\"Node2D\"]\n" + tile_layer("Walls", {"#.."}) + R"(
[node name="Empty" type="TileMapLayer" parent="."]
tile_map_data = PackedByteArray()
tile_set = ExtResource("tiles")

[node name="Bat" type="Marker2D" parent="."]
hits = 3
speed = 2.0
)"));
  const auto editor = file.editor();
  EXPECT_THROW(editor->set_property("Bat", "hits", {Property::Kind::number, "2.5"}), InputError);
  editor->set_property("Bat", "speed", {Property::Kind::number, "2.5"});
  EXPECT_EQ(file.text(), file.original_with({{"speed = 2.0", "speed = 2.5"}}));
  editor->copy_cells({{{8, 8}, {24, 8}}}, {16, 16});
  EXPECT_THAT(rows_of_level(file.level()).at(0), testing::StartsWith("##"));
}

TEST(LevelEditor, ATextLevelTakesNoSecondSignInACell) {
  const Scratch folder;
  EditedFile file(folder.write("a.txt", "#a.b\r\n#..\r\n"));
  const auto editor = file.editor();
  EXPECT_THROW(editor->move("1_0", {20, 0}), InputError);
  EXPECT_THROW(editor->copy_cells({{{5, 5}, {35, 5}}}, kTenPixels), InputError);
  editor->move("1_0", {20, 10});
  editor->copy_cells({{{5, 5}, {15, 15}}}, kTenPixels);
  EXPECT_EQ(file.text(), "#..b\r\n##.a\r\n");
}

}  // namespace
}  // namespace peril::test
