#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/text.h"
#include "files/json/json.h"
#include "init/keywords.h"
#include "support/init.h"

namespace peril::test::init {
namespace {

using testing::HasSubstr;

TEST(Keywords, ReadsWholeWordsPluralsAndNegations) {
  EXPECT_EQ(role_of("Collisions"), Role::collision);
  EXPECT_EQ(role_of("PlayerStart"), Role::start);
  EXPECT_EQ(role_of("enemies"), Role::enemy);
  EXPECT_EQ(role_of("one_way"), Role::one_way);
  EXPECT_EQ(role_of("nonblocking"), Role::open);
  EXPECT_EQ(role_of("monkey"), Role::unknown);
  EXPECT_EQ(role_of("boss_door"), Role::door);
  EXPECT_EQ(role_of("boss_arena"), Role::scenery);
  EXPECT_EQ(role_of("Enemy-Stopper"), Role::scenery);
  EXPECT_EQ(role_of("sign_exit"), Role::scenery);
  EXPECT_EQ(role_of("Background_Gems"), Role::backdrop);
  EXPECT_EQ(role_of("killing_floor"), Role::hazard);
  EXPECT_EQ(role_of("finish_collision"), Role::exit);
  EXPECT_EQ(role_of("enemy_no_patrol"), Role::enemy);
}

TEST_F(Init, ACollisionLayerBeatsOneNamedWalls) {
  Rows art = kHall;
  art[3] = "#...####...#";
  guess("a.tmx", tmx_of(kHall, layer("Walls", art) + layer("Collision", kHall),
                        object(1, "player", {1, 1})));
  EXPECT_EQ(walls(), kHall);
  EXPECT_THAT(said_of("map.solid"), HasSubstr("layer=Walls"));
}

TEST_F(Init, ATileThatSaysItDoesNotCollideIsNoWall) {
  Rows drawn = kHall;
  drawn[3] = "#..xxxxxx..#";
  const auto tile = [](int id, bool collides) {
    return fmt::format(R"(<tile id="{}"><properties>
        <property name="collides" type="bool" value="{}"/></properties></tile>)",
                       id, collides);
  };
  guess("a.tmx", tmx_of(kHall, layer("Main", drawn), object(1, "player", {1, 1}),
                        tile(0, true) + tile(1, false)));
  EXPECT_EQ(walls(), kHall);
}

TEST_F(Init, FindsTheKeyTheDoorTheEnemyAndTheExit) {
  const Rows rooms{"############", "#....#.....#", "#....#.....#", "#..........#",
                   "#....#.....#", "#....#.....#", "############"};
  guess("a.tmx", tmx_of(rooms, layer("Collision", rooms),
                        object(1, "player", {1, 3}) + object(2, "key", {3, 1}) +
                            object(3, "door", {5, 3}) + object(4, "goblin", {8, 2}) +
                            object(5, "exit", {10, 4}) + object(6, "wobble", {7, 4})));
  EXPECT_EQ(json("view"), R"("top")");
  EXPECT_THAT(json("goal"), HasSubstr("exit"));
  EXPECT_THAT(json("enemies"), HasSubstr("name=goblin"));
  EXPECT_THAT(json("things"), testing::AllOf(HasSubstr("name=key"), HasSubstr("name=door")));
  EXPECT_THAT(json("left_out"), HasSubstr("name=wobble"));
  EXPECT_EQ(wins_of_20_alone(), 20);
}

TEST_F(Init, PlacesAStartWhereThereIsNoneButNoEnemy) {
  guess("a.tmx", tmx_of(kHall, layer("Collision", kHall), ""));
  EXPECT_THAT(said_of("player.at"), HasSubstr("a start was placed"));
  EXPECT_THAT(said_of("enemies"), HasSubstr("no enemy"));
  EXPECT_TRUE(draft_.load().scenario.enemies.empty());
  EXPECT_THAT(json("goal"), HasSubstr("farthest"));
  EXPECT_EQ(wins_of_20_alone(), 20);
}

TEST_F(Init, SizesTheJumpToTheHighestLedge) {
  const auto jump_for_a_ledge_of = [&](int tiles) {
    Rows rows(10, std::string(20, '.'));
    rows[9] = std::string(20, '#');
    for (int y = 9 - tiles; y < 9; ++y) rows[y].replace(12, 8, 8, '#');
    rows[8][1] = 'P';
    rows[8 - tiles][18] = 'X';
    guess("a.txt", joined(rows, "\n"));
    EXPECT_EQ(json("view"), R"("side")");
    EXPECT_EQ(wins_of_20_alone(), 20);
    return draft_.document["player"]["jump"].text();
  };
  EXPECT_EQ(jump_for_a_ledge_of(2), "2.5 tiles");
  EXPECT_EQ(jump_for_a_ledge_of(4), "4.5 tiles");
}

TEST_F(Init, WarnsOfAKeyBehindItsOwnDoor) {
  guess("a.txt", "##########\n#P..#..K.#\n#...D...X#\n#...#....#\n##########\n", "top");
  EXPECT_THAT(warnings_, testing::ElementsAre(HasSubstr("is behind its own door")));
}

TEST_F(Init, KeepsThinWallsAndThinPlatforms) {
  const auto sliver = [](int id, const char* name, int y) {
    return fmt::format(R"(<object id="{}" name="{}" x="80" y="{}" width="32" height="3"/>)", id,
                       name, y);
  };
  guess("a.tmx",
        tmx_of(kHall, layer("Collision", kHall), sliver(7, "wall", 16) + sliver(8, "platform", 48)),
        "side");
  EXPECT_THAT(json("map"), HasSubstr("name=wall"));
  EXPECT_EQ(walls()[3], "#....==....#");
}

TEST_F(Init, ASwitchOpensTheDoorThatItNamesAndAnNpcIsNoEnemy) {
  guess("a.tmx", tmx_of(kHall, layer("Collision", kHall),
                        object(1, "player", {1, 1}) + object(2, "gate_a", {5, 1}) +
                            object(3, "gate_b", {5, 5}) +
                            R"(<object id="4" name="lever" x="24" y="56"><properties>
                             <property name="target" value="gate_b"/></properties></object>
                           <object id="5" name="Guard" type="NPC" x="152" y="56"/>)"));
  EXPECT_THAT(json("things"), HasSubstr(R"("opens": ["#3"])"));
  EXPECT_THAT(json("enemies"), testing::Not(HasSubstr("Guard")));
}

TEST_F(Init, AGivenViewOverrulesTheGuess) {
  guess("a.txt", joined(kHall, "\n"), "side");
  EXPECT_TRUE(draft_.load().scenario.world_def.is_side_view);
}

TEST_F(Init, AnExitThatIsWalledOffIsNamedAndNotTheGoal) {
  guess("a.txt", "############\n#P.......#X#\n#........###\n#..........#\n############\n", "top");
  EXPECT_THAT(json("left_out"), HasSubstr("the exit, since the bot found no way to"));
  EXPECT_THAT(warnings_, testing::ElementsAre(HasSubstr("the goal is not the exit")));
  EXPECT_EQ(wins_of_20_alone(), 20);
}

}  // namespace
}  // namespace peril::test::init
