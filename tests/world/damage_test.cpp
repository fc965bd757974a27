#include "world/damage.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/game.h"

namespace peril::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// From (105, 165), facing the player, whose box is 190 px from its own and 200 from its centre.
template <class... Layers>
bool hurts(std::string_view action, const Layers&... layers) {
  return !Game(rules(action), layers...).until(1).hits().empty();
}

std::string walled() {
  Lines level(10, std::string(20, '.'));
  level[5][7] = '#';
  return rows(level);
}

std::string once(const std::string& action, std::string_view more = "") {
  return chart(R"({"states": {"aim": [{"do": )" + action + R"(, "goto": "rest"}], "rest": []}})",
               more);
}

TEST(Strike, ReachesFromBoxToBoxWithinItsArcAndNotThroughWalls) {
  EXPECT_TRUE(hurts(R"({"strike": 190})"));
  EXPECT_FALSE(hurts(R"({"strike": 189.999})"));
  EXPECT_FALSE(hurts(R"({"strike": 190})", walled()));
  EXPECT_TRUE(hurts(R"({"turn": 30}, {"strike": {"reach": 190, "arc": 60}})"));
  EXPECT_FALSE(hurts(R"({"turn": 31}, {"strike": {"reach": 190, "arc": 60}})"));
}

// Returns for how many pixels of take-off a plain jump clears a chaser that comes at 140 px/s.
int take_offs_that_clear_a_chaser(int tick_rate, int touch_rate = 60) {
  int clear = 0;
  for (int distance = 24; distance < 90; ++distance) {
    const std::string json = fmt::format(
        R"({{"view": "side", "tick_rate": {}, "touch_rate": {}, "duration": "1 s",
        "map": {{"tile_size": 200, "rows": ["...", "###"]}},
        "player": {{"at": [{}, 190], "size": 20, "speed": "180 px/s", "jump": 88, "lives": 1,
          "gravity": "1200 px/s2", "fall_speed": "700 px/s", "bot": "recording",
          "params": {{"buttons": [["RJ", 2], ["R", 99]]}}}},
        "enemies": [{{"brain": "hound", "at": [200, 189], "size": 22}}],
        "brains": {{"hound": {{"body": {{"hurts_on_touch": true}},
                              "states": {{"s": [{{"do": {{"chase": "140 px/s"}}}}]}}}}}}}})",
        tick_rate, touch_rate, 200 - distance);
    clear += play(load(json).scenario, {1, 1}).kills.empty() ? 1 : 0;
  }
  return clear;
}

TEST(Touch, MakesAJumpOverAFoeNoEasierAtFewTicksThanAtMany) {
  const int at_thirty = take_offs_that_clear_a_chaser(30);
  EXPECT_GT(at_thirty, 10);
  EXPECT_LE(at_thirty, take_offs_that_clear_a_chaser(60));
  EXPECT_GT(take_offs_that_clear_a_chaser(30, 30), take_offs_that_clear_a_chaser(60));
}

TEST(Touch, ThatIsOnlyEndingIsNotFoundAgain) {
  Actor victim;
  victim.body = Body({0, 0}, {10, 10});
  Actor leaver;
  leaver.body = Body({20, 0}, {10, 10});
  leaver.last_move = {4, 0};
  EXPECT_FALSE(touched_between_ticks(leaver, victim, 2));
}

TEST(Blast, ReachesFromItsCentreToTheirBoxesAndNotThroughWalls) {
  EXPECT_TRUE(hurts(R"({"turn": 180}, {"blast": 200})"));
  EXPECT_FALSE(hurts(R"({"blast": 199.999})"));
  EXPECT_FALSE(hurts(R"({"blast": 200})", walled()));
  EXPECT_TRUE(hurts(R"({"blast": {"radius": 5, "target": [300, 165]}})", walled()));
}

TEST(Beam, HasAWidthARangeAndADirectionAndEndsAtAWall) {
  const std::string lower = player(R"("at": [315, 180])");
  EXPECT_FALSE(hurts(R"({"beam": 10})", lower));
  EXPECT_TRUE(hurts(R"({"beam": 10.01})", lower));
  EXPECT_FALSE(hurts(R"({"beam": {"range": 200}})"));
  EXPECT_TRUE(hurts(R"({"beam": {"range": 200.01}})"));
  EXPECT_FALSE(hurts(R"({"beam": {"direction": "left"}})"));
  EXPECT_TRUE(hurts(R"({"beam": {"direction": 45}})", player(R"("at": [205, 265])")));
  EXPECT_FALSE(hurts(R"({"beam": {"direction": 45}})", player(R"("at": [235, 265])")));
  EXPECT_FALSE(hurts(R"("beam")", walled()));
  EXPECT_TRUE(hurts(R"({"beam": {"through_walls": true}})", walled()));
}

TEST(Cause, IsTheActionsThenTheStatesThenTheUsualOne) {
  Game game(chart(R"({"states": {
    "a": [{"do": {"strike": 999}, "goto": "b"}],
    "b": {"cause": "rage", "rules": [{"do": {"strike": 999}, "goto": "c"}]},
    "c": {"cause": "calm", "rules": [{"strike": {"reach": 999, "cause": "bite"}}]}}})"));
  ASSERT_THAT(game.finish().hits(),
              ElementsAre("1 player melee by e", "2 player rage by e", "3 player bite by e"));
  EXPECT_EQ(game.scenario().text(game.kills()[0].hit.by->state), "a");
}

TEST(Projectile, FliesFromItsFirstTickAndItsKillIsItsOwnersWhereThatStandsNow) {
  Game game(chart(R"({"states": {"aim": [{"do": {"shoot": 50}, "goto": "run"}],
                                 "run": [{"move": {"direction": "up", "speed": 2}}]}})"));
  EXPECT_EQ(game.until(1).at("e/1"), Xy(155, 165));
  ASSERT_THAT(game.until(4).hits(), ElementsAre("4 player shot by e"));
  EXPECT_EQ(pixels(game.kills()[0].hit.by->position), Xy(105, 159));
  EXPECT_EQ(game.scenario().text(game.kills()[0].hit.by->state), "aim");
  EXPECT_THAT(game.ids(), ElementsAre("player", "e"));
}

TEST(Projectile, IsStillItsOwnersAfterThatHasLeftAndOthersHaveBeenSpawned) {
  Game game(chart(R"({"setup": {"spawn": "gunner"},
                      "states": {"s": [{"spawn": {"brain": "mayfly", "at": [15, 15]}}]}})"),
            R"({"brains": {"gunner": {"states": {"s": [{"shoot": 10}, "vanish"]}},
                           "mayfly": {"states": {"s": ["vanish"]}}}})");
  ASSERT_THAT(game.until(30).hits(), ElementsAre("20 player shot by e/1"));
  EXPECT_EQ(pixels(game.kills()[0].hit.by->position), Xy(105, 165));
}

TEST(Projectile, NoSpeedTakesItPastThePlayerOrThroughAWall) {
  for (int speed = 7; speed < 900; speed += 13) {
    const std::string gun = once(R"({"shoot": )" + std::to_string(speed) + "}");
    EXPECT_EQ(Game(gun).until(40).hits().size(), 1) << speed;
    EXPECT_EQ(Game(gun, player(R"("at": [225, 45])")).until(40).hits().size(), 1) << speed;
    Game blocked(gun, walled());
    EXPECT_THAT(blocked.until(40).hits(), IsEmpty()) << speed;
    EXPECT_THAT(blocked.ids(), ElementsAre("player", "e"));
  }
}

TEST(Projectile, StopsAtAWallThatItMeetsAtASlant) {
  Game game(player(R"("at": [400, 290])"),
            once(R"([{"face": 45}, {"shoot": {"speed": 420, "target": "ahead"}}])"));
  EXPECT_THAT(game.until(5).hits(), IsEmpty());
}

TEST(Projectile, AFastOneHitsTheFirstFoeOnItsWay) {
  Game game(once(R"({"shoot": 400})"), R"({"brains": {"post": {"states": {"s": []}}},
    "enemies": [{"id": "e", "brain": "test", "at": [105, 165]},
                {"id": "shield", "brain": "post", "at": [200, 165], "team": "player"}]})");
  EXPECT_THAT(game.until(5).hits(), ElementsAre("1 shield shot by e"));
}

TEST(Projectile, IsSpentOnAPlayerInGraceAndGoneInThatTick) {
  Game game(rules(R"({"shoot": 100})"), player(R"("grace": 99, "health": 9)"));
  EXPECT_THAT(game.until(5).hits(), ElementsAre("2 player shot by e"));
  EXPECT_THAT(game.ids(), ElementsAre("player", "e", "e/5"));
}

TEST(Projectile, EndsWithItsRange) {
  EXPECT_THAT(Game(once(R"({"shoot": {"speed": 5, "range": 180}})")).until(60).hits(), IsEmpty());
  EXPECT_EQ(Game(once(R"({"shoot": {"speed": 5, "range": 200}})")).until(60).hits().size(), 1);
}

TEST(Teams, AnAttackHurtsEveryOtherTeamAndNeverItsOwn) {
  const auto victims = [](const std::string& team) {
    Game game(once(R"({"blast": 999})"), R"({"brains": {"post": {"states": {"s": []}}}, "enemies": [
      {"id": "e", "brain": "test", "at": [105, 165], "team": ")" +
                                             team + R"("},
      {"id": "orc", "brain": "post", "at": [15, 15]},
      {"id": "ally", "brain": "post", "at": [45, 15], "team": "player"}]})");
    return game.until(1).hits();
  };
  EXPECT_THAT(victims("enemy"), ElementsAre("1 player blast by e", "1 ally blast by e"));
  EXPECT_THAT(victims("player"), ElementsAre("1 orc blast by e"));
  EXPECT_EQ(victims("wolves").size(), 3);
}

TEST(PlayersAttack, TakesTheNearestFoeInReachAndThenCoolsDown) {
  Game game(rules(""), script(R"({"attack": true, "ticks": 99})"),
            player(R"("attack": {"reach": 30, "cooldown": 4, "damage": 2})"), R"({"enemies": [
    {"id": "edge", "brain": "test", "at": [365, 165]},
    {"id": "ally", "brain": "test", "at": [315, 160], "team": "player"},
    {"id": "near", "brain": "test", "at": [275, 165], "health": 3},
    {"id": "far", "brain": "test", "at": [315, 215.001]}]})");
  EXPECT_THAT(
      game.until(30).hits(),
      ElementsAre("1 near attack by player", "5 near attack by player", "9 edge attack by player"));
  EXPECT_EQ(game.kills().size(), 2);
}

TEST(PlayersAttack, DoesNotPassAWallAndRespectsAnEnemysGrace) {
  const std::string attack = script(R"({"attack": true, "ticks": 99})");
  const std::string tough = rules("", R"("health": 9, "grace": 3)");
  EXPECT_THAT(Game(kArmed, attack, tough, walled()).until(8).hits(), IsEmpty());
  EXPECT_THAT(Game(kArmed, attack, tough).until(8).hits(),
              ElementsAre("1 e attack by player", "5 e attack by player"));
}

TEST(PlayersAttack, AThrownOneTakesTimeAndCanMiss) {
  const std::string thrower =
      hall({script(R"({"attack": true})"), player(R"("attack": {"reach": 300, "speed": 50})")});
  EXPECT_THAT(Game(thrower, rules("")).until(20).hits(), ElementsAre("4 e attack by player"));
  Game missed(thrower, rules(R"({"move": {"direction": "up", "speed": 9}})"));
  EXPECT_THAT(missed.until(20).hits(), IsEmpty());
}

}  // namespace
}  // namespace peril::test
