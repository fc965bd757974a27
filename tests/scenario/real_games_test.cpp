#include <gmock/gmock.h>

#include "core/text.h"
#include "files/json/json.h"
#include "scenario/recording.h"
#include "support/files.h"
#include "support/game.h"

namespace peril::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string kFloor = rows({"P...", "####"}, "side");

TEST(Contradictions, EachIsRefusedByName) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {player(R"("jump": 9, "jump_speed": 9)"), R"(give either "jump" or "jump_speed")"},
      {player(R"("jump_hold_fade": 1)"),
       R"(player.jump_hold_fade: it has no effect without "jump_hold")"},
      {player(R"("air_jump": 9)"), R"(without "air_jumps")"},
      {player(R"("drag": 0.1)"), "since the speed changes at once"},
      {player(R"("acceleration": 1, "stop_speed": 2)"), "could never start"},
      {player(R"("acceleration": 1, "stop_speed": 0.8, "sneak": {"acceleration": 0.5})"),
       "could never start"},
      {player(R"("acceleration": 1, "deceleration": 0)"), "could never stop"},
      {player(R"("run": {"speed": 1})"), "a run is slower"},
      {player(R"("sneak": {"speed": 9})"), "sneaking is faster"},
      {player(R"("wall_slide": 99)"), R"(no slower than the "fall_speed")"},
      {player(R"("dash": {"speed": 5, "time": 2, "end_speed": 6})"), "more than the dash's own"},
      {player(R"("knockback": {"speed": 5, "stun": 0})"), "stops at once"},
      {player(R"("attacks": {"a": {}, "b": {"when": "air"}})"), R"(the same "button" as "a")"},
      {player(R"("attack": {"arc": 90, "speed": 5})"), "an arc is for a blow"},
      {player(R"("attack": {"pace": 0.5})"), R"(without a "wind_up")"},
      {player(R"("respawn": {"mode": "reset", "after_fall": "right"})"), "in_place"},
      {R"({"view": "top", "player": {"coyote_time": 3}})", "without a side view"},
      {R"({"view": "top", "player": {"stomp": {}}})", "nobody stomps in a top view"},
      {rows({"P~", "##"}, "side"), R"(a "pit" is for a top view)"},
      {enemy("walker", R"("at": [75, 20], "wakes_within": 0)"), R"(gives no "screen")"},
      {enemy("walker", R"("at": [75, 20], "ignores_walls": true, "movement": {})"),
       "moves by its chart alone"},
      {props(R"({"type": "platform", "at": [75, 15], "path": [[0, 0], [9, 0]]})"),
       R"(needs a "speed")"},
      {props(R"({"type": "platform", "at": [75, 15], "speed": 1})"), R"(without a "path")"},
      {props(R"({"type": "pickup", "at": [75, 15], "path": [[0, 0], [9, 0]]})"),
       "this is for a hazard or a platform"},
      {props(R"({"type": "spring", "at": [75, 15]})"), R"(needs a "height" or a "speed")"},
      {props(R"({"type": "spring", "at": [75, 15], "height": 9, "direction": "left"})"),
       "throws straight up"},
  };
  for (const auto& [layer, cause] : cases)
    EXPECT_THAT(refusal(hall({kFloor, layer})), HasSubstr(cause)) << layer;
}

TEST(Legend, ItGivesSignsTerrainAndObjectsAndChangesBuiltInOnes) {
  const LoadedScenario loaded = load(hall({rows({"P-é|TTTT", "XYXXTTTT"}), R"({"map": {"legend": {
      "XY": "solid", "-|": "open", "é": ["hazard", "gem"], "T": {"is": ["solid", "plant"], "top_only": true, "width": 2}}}})"}));
  EXPECT_THAT(loaded.scenario.world_def.grid.rows(), ElementsAre("..^.####", "########"));
  Lines objects;
  for (const Object& object : loaded.objects)
    objects.push_back(object.tags.name + " " + significant(object.position().x, 3));
  EXPECT_THAT(objects, ElementsAre("P 15", "gem 75", "plant 150", "plant 210"));
}

TEST(Places, OneCanFallBackOnAnEdgeOfTheMap) {
  const std::string at = player(R"("at": {"at": "name=M", "or": "left_edge"})");
  EXPECT_EQ(Game(rows({"=..", "...", "..M", "###"}, "side"), at).at("player"), Xy(75, 80));
  EXPECT_EQ(Game(rows({"=..", "...", "...", "###"}, "side"), at).at("player"), Xy(15, 80));
}

// A map of 4 by 1 tiles of 16 px, whose second tile is solid in its left half.
std::string tiled_level(const Scratch& scratch, const std::string& gid,
                        const std::string& objects = "") {
  const Path file = scratch.write(
      "level.tmj",
      R"({"orientation": "orthogonal", "width": 4, "height": 1, "tilewidth": 16, "tileheight": 16,
    "tilesets": [{"firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16,
                  "tiles": [{"id": 0, "objectgroup": {"objects": [{"x": 0.2, "y": 0, "width": 7.8, "height": 16}]}}]}],
    "layers": [{"type": "tilelayer", "name": "w", "width": 4, "height": 1, "data": [0, )" +
          gid + R"(, 0, 0]},
               {"type": "objectgroup", "name": "o", "objects": [)" +
          objects + "]}]}");
  return R"({"map": {"rows": null, "solid": ["layer=w", "name=wall"], "optional": true, "file": )" +
         one_line_json(file.string()) + R"(}, "player": {"at": [58, 8], "size": 4}})";
}

TEST(TiledShapes, ATileCollidesAsItsShapeIsDrawnAndFlippedUnlessTheMapHasNoShapes) {
  const Scratch scratch;
  const auto stop = [&](const std::string& gid, const std::string& more = "{}") {
    Game game(tiled_level(scratch, gid), recording(R"(["L", 30])"), more);
    EXPECT_THAT(game.scenario().world_def.grid.rows(), ElementsAre(".#.."));
    return game.until(30).at("player").first;
  };
  EXPECT_EQ(stop("1"), 26);
  EXPECT_EQ(stop("2147483649"), 34);
  EXPECT_EQ(stop("1", R"({"map": {"shapes": false}})"), 34);
}

TEST(TiledShapes, AnObjectCollidesExactlyAndOneOnTheGridLeavesTheLevelPlain) {
  const Scratch scratch;
  const auto stop = [&](const std::string& wall) {
    Game game(tiled_level(scratch, "0", R"({"id": 1, "name": "wall", )" + wall + "}"),
              recording(R"(["L", 30])"));
    return std::pair(game.until(30).at("player").first, game.grid().is_plain());
  };
  EXPECT_EQ(stop(R"("x": 16, "y": 0, "width": 16, "height": 16)"), std::pair(34.0, true));
  EXPECT_EQ(stop(R"("x": 17, "y": 0, "width": 2, "height": 16)"), std::pair(21.0, false));
  EXPECT_EQ(stop(R"("x": 32, "y": 0, "polyline": [{"x": 0, "y": 0}, {"x": 0, "y": 16}])"),
            std::pair(34.0, false));
  EXPECT_EQ(stop(R"("x": 20, "y": 3, "width": 10, "height": 10, "ellipse": true)"),
            std::pair(32.0, false));
  EXPECT_EQ(stop(R"("gid": 1, "x": 4, "y": 16, "width": 32, "height": 16)"),
            std::pair(22.0, false));
}

TEST(TiledShapes, AnActorThatIsPlacedInOneThatMarksNoCellIsNudgedAndNotRefused) {
  const Scratch scratch;
  const std::string level = tiled_level(
      scratch, "0", R"({"id": 1, "name": "wall", "x": 59, "y": 0, "width": 5, "height": 16})");
  const LoadedScenario loaded = load(hall({level}));
  EXPECT_THAT(loaded.warnings, Contains(HasSubstr("is nudged to (56, 8)")));
}

TEST(ObjectProperties, OneTakesAUnitAndADefault) {
  const Scratch scratch;
  const std::string level =
      tiled_level(scratch, "0",
                  R"({"id": 1, "name": "saw", "x": 8, "y": 8, "point": true, "properties": [
      {"name": "speed", "type": "int", "value": 60}, {"name": "top s", "type": "int", "value": 3}])"
                  "}");
  const auto step = [&](const std::string& speed) {
    return Game(level, enemy("walker",
                             R"("at": "name=saw", "size": 2, "params": {"turning": 0, "speed": ")" +
                                 speed + "\"}"))
               .until(1)
               .at("e#1")
               .first -
           8;
  };
  EXPECT_EQ(step("@speed px/s"), 2);
  EXPECT_EQ(step("@speed px/s or 30"), 2);
  EXPECT_EQ(step("@pace px/s or 30"), 1);
  EXPECT_EQ(step("@pace or 15 tiles/s"), 8);
  EXPECT_EQ(step("@speed or 15 px/s"), 2);
  EXPECT_EQ(step("@top s"), 3);
  EXPECT_THAT(refusal_of([&] { step("@sped px/s"); }),
              HasSubstr(R"(no property "sped"; did you mean "speed")"));
}

TEST(Recording, AFileAsPeopleSaveItGivesTheSameButtons) {
  const Scratch scratch;
  for (const char* text :
       {"tick,buttons\n2,R\n3,R\n4,RJ\n6,\n",
        "\uFEFFButtons;x;Tick\r\nR;1,5;2\r\n\"RJ\";;4\r\n;;6\r\n\r\n",
        "Play 3\n\ntick|buttons\n2|R\n4|RJ\n6|\n", "sep=;\ntick;buttons\n2.0;R\n4.0;RJ\n6.0;\n",
        "\ntick\tbuttons\n0\t\n2\tR\n4\tRJ\n6"}) {
    EXPECT_EQ(one_line_json(held_buttons(read_recording(scratch.write("play.csv", text), false))),
              one_line_json(parse_json(R"([["", 1], ["R", 2], ["RJ", 2], ["", 1]])", {})))
        << text;
  }
}

TEST(Recording, ACommaBesideSemicolonsIsTheDecimalMark) {
  const Scratch scratch;
  const Path path = scratch.write("play.csv", "tick;buttons;x;y\n0;;120,500;10,000\n");
  EXPECT_EQ(read_recording(path, true).front().position.x, 120.5);
}

TEST(Paths, AThingThatIsPlacedByItsOwnLineStartsAtTheFirstPointAndIsATileLarge) {
  const Scratch scratch;
  const std::string level = tiled_level(
      scratch, "0",
      R"({"id": 1, "name": "saw", "x": 8, "y": 8, "polyline": [{"x": 0, "y": 0}, {"x": 20, "y": 4}]})");
  const Game game(level,
                  props(R"({"type": "hazard", "at": "name=saw", "path": "@points", "speed": 1})"));
  const Box box = game.scenario().world_def.props.front().boxes.front();
  EXPECT_EQ(pixels(box.low), Xy(0, 0));
  EXPECT_EQ(pixels(box.high), Xy(16, 16));
}

TEST(Recording, AFaultIsNamedWithItsLine) {
  const Scratch scratch;
  const auto refused = [&](const char* text) {
    return refusal_of([&] { read_recording(scratch.write("play.csv", text), false); });
  };
  EXPECT_THAT(refused("tick,buttons\n1,R\n2,Q\n"),
              HasSubstr(R"(play.csv, line 3: "Q" holds a letter that is no button)"));
  EXPECT_THAT(refused("tick,buttons\n5,R\n1,R\n"), HasSubstr("line 3: tick 1 follows tick 5"));
  EXPECT_THAT(refused("tick,buttons\n1,R,J\n"),
              HasSubstr("line 2: it has more fields than the header"));
  EXPECT_THAT(refused("tick,keys\n1,R\n"), HasSubstr(R"(there is no column "buttons")"));
  EXPECT_THAT(refused("1,R\n"), HasSubstr("must name the columns"));
  EXPECT_THAT(refused("tick,buttons\n"), HasSubstr("it has no rows"));
}

TEST(Recording, ARunKeepsItSoThatTheFolderAloneRebuildsTheReport) {
  const Scratch scratch;
  scratch.write("play.csv", "tick,buttons\n1,R\n40,R\n");
  scratch.write("a.peril.json",
                hall({kFloor, goal(R"({"reach": "right_edge"})"),
                      player(R"("bot": "recording", "params": {"file": "play.csv"})")}));
  const Finished run = scratch.peril({"run", "a.peril.json", "--episodes", "2", "--json"});
  EXPECT_EQ(parse_json(run.out, {})["outcomes"]["win"].integer(), 2) << run.err;
  std::filesystem::remove(scratch.path("play.csv"));
  EXPECT_EQ(scratch.peril({"report", "runs/a"}).code, 0);
}

TEST(Validate, AOneWayFloorIsBlamedUnlessThePlayerCanDropThroughIt) {
  const std::string level = rows({"#.P..#", "##==##", "#....#", "#...X#", "######"}, "side");
  const std::string exit = goal(R"({"reach": "name=X"})");
  EXPECT_THAT(load(hall({level, exit})).warnings,
              ElementsAre(HasSubstr("lies under the one-way floor at")));
  for (const char* mode : {R"("drop_through": "down")", R"("drop_through": "down_and_jump")"}) {
    EXPECT_THAT(load(hall({level, exit, player(mode), seeker()})).warnings, ElementsAre());
    EXPECT_EQ(Game(level, exit, player(mode), seeker()).finish().outcome(), Outcome::win);
  }
}

std::unique_ptr<LoadedScenario> game_file(const std::string& name, const Lines& level,
                                          const std::string& buttons) {
  return std::make_unique<LoadedScenario>(
      load(R"({"extends": )" + one_line_json(project("scenarios/games/" + name).string()) +
           R"(, "map": {"rows": )" + one_line_json(Value::list_of(level)) +
           R"(}, "player": {"bot": "recording", "params": {"buttons": [)" + buttons + "]}}}"));
}

TEST(GameFiles, InTheStudysGameAStompedKoopaLeavesAShellThatKillsWhenKicked) {
  Game game(
      game_file("mario-study.json",
                {"---M------------", "----------------", "----k------g----", "XXXXXXXXXXXXXXXX"},
                R"(["", 40])"));
  game.until(60);
  EXPECT_THAT(game.hits(), Contains(HasSubstr("green_koopa#4_2 stomp by player")));
  EXPECT_THAT(game.hits(), Contains(HasSubstr("goomba#11_2 contact by green_koopa#4_2/1")));
}

TEST(GameFiles, InTheStudysGameAPlantRisesTwentyPixelsAndACannonFiresAtThePlayer) {
  Game game(game_file("mario-study.json",
                      {"-----------", "-----------", "-----B--TT-", "XXXXXXXXTTX"}, ""));
  const auto [top, bottom] = std::ranges::minmax(game.ys(100, "plant#8_2"));
  EXPECT_EQ(std::pair(top, bottom), std::pair(20.0, 40.0));
  EXPECT_THAT(game.until(130).hits(), ElementsAre(HasSubstr("player contact by cannon#5_2/1")));
}

TEST(GameFiles, InThePrecisionGameOnlyADashClearsAWideGap) {
  const Lines level{"..........", "P........X", "##......##"};
  const auto outcome = [&](const std::string& buttons) {
    return Game(game_file("precision.json", level, buttons)).until(200).outcome();
  };
  EXPECT_EQ(outcome(R"(["R", 14], ["RJ", 25], ["RS", 1], ["R", 60])"), Outcome::win);
  EXPECT_EQ(outcome(R"(["R", 14], ["RJ", 40])"), Outcome::playing);
}

TEST(GameFiles, InTheAdventureTheSwordKillsABatThatFliesOverWater) {
  Game game(game_file("adventure.json", {"P~~b", "X..."}, R"(["A", 200])"));
  EXPECT_THAT(game.until(200).hits(), Contains(HasSubstr("bat#3_0 sword by player")));
}

}  // namespace
}  // namespace peril::test
