#include <gmock/gmock.h>

#include <numeric>

#include "support/game.h"

namespace peril::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string kSpikeOnThePlayer = rules("", R"("at": [315, 165], "hurts_on_touch": true)");
const std::string kWalkRight = script(R"({"move": "right", "ticks": 1000})");

std::int64_t sum(const Counts& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
}

TEST(Tick, ThePlayerMovesBeforeTheEnemiesLook) {
  Game game(kWalkRight, rules(R"({"teleport": "player"})"));
  EXPECT_EQ(game.until(1).at(), Xy(319, 165));
}

TEST(Tick, EnemiesActInTheScenariosOrder) {
  Game game(R"({"brains": {"lead": {"states": {"s": [{"step": 5}]}},
                           "tail": {"states": {"s": [{"teleport": "friend"}]}}},
                "enemies": [{"id": "early", "brain": "tail", "at": [15, 15], "team": "a"},
                            {"id": "a", "brain": "lead", "at": [105, 15], "team": "a"},
                            {"id": "b", "brain": "lead", "at": [105, 75], "team": "b"},
                            {"id": "late", "brain": "tail", "at": [15, 75], "team": "b"}]})");
  EXPECT_EQ(game.until(1).at("early"), Xy(105, 15));
  EXPECT_EQ(game.at("late"), Xy(110, 75));
}

TEST(Tick, TimeIsCountedAfterMovingAndBeforeDyingAndNotForProjectiles) {
  Game game(rows({"P^e"}), player(R"("speed": 30, "lives": 2)"), kWalkRight,
            rules(R"({"shoot": 0.01})", R"("at": [75, 15])"), player(R"("size": 2)"));
  const Heat& heat = game.finish().tally().heat;
  EXPECT_THAT(heat.player_ticks, ElementsAre(0, 2, 0));
  EXPECT_THAT(heat.player_deaths, ElementsAre(0, 2, 0));
  EXPECT_THAT(heat.player_damage, ElementsAre(0, 2, 0));
  EXPECT_THAT(heat.enemy_ticks, ElementsAre(0, 0, 2));
  EXPECT_THAT(heat.killer_positions, ElementsAre(0, 0, 0));
}

TEST(Hits, BoxesThatOnlyShareAnEdgeDoNotTouch) {
  Game beside(rules("", R"("at": [295, 165], "hurts_on_touch": true)"));
  EXPECT_THAT(beside.until(5).hits(), IsEmpty());
  Game over(rules("", R"("at": [295.001, 165], "hurts_on_touch": true)"));
  EXPECT_THAT(over.until(1).hits(), ElementsAre("1 player contact by e"));
}

TEST(Hits, GraceFollowsEachHitAndOutlastsADeathButDoesNotOpenTheEpisode) {
  Game game(kSpikeOnThePlayer, player(R"("grace": 5, "health": 2, "lives": 2)"));
  EXPECT_THAT(game.finish().hits(),
              ElementsAre("1 player contact by e", "7 player contact by e",
                          "13 player contact by e", "19 player contact by e"));
  ASSERT_EQ(game.kills().size(), 2);
  EXPECT_EQ(game.kills()[1].life, 2);
  EXPECT_EQ(game.outcome(), Outcome::loss);
  EXPECT_EQ(sum(game.tally().heat.player_ticks), 19);
  EXPECT_EQ(sum(game.tally().heat.exposed_ticks), 4);
}

TEST(Hits, OnlyTheFirstInActorOrderLandsInATickEvenWithNoGrace) {
  Game game(rules(""), player(R"("health": 9)"), R"({
    "kinds": {"spike": {"brain": "test", "hurts_on_touch": true, "damage": 4}},
    "enemies": [{"id": "z", "kind": "spike", "at": [315, 165]},
                {"id": "a", "kind": "spike", "at": [315, 165]}]})");
  EXPECT_THAT(game.until(1).hits(), ElementsAre("1 player contact by z"));
  EXPECT_EQ(game.actor("player").health, 5);
  EXPECT_EQ(sum(game.until(3).tally().heat.player_damage), 9);
}

TEST(Hits, NoDamageIsNoHitAndGivesNoGrace) {
  Game game(rules(R"({"blast": {"radius": 999, "damage": 0}}, {"beam": 5})"));
  EXPECT_THAT(game.until(1).hits(), ElementsAre("1 player beam by e"));
}

TEST(Lives, ThePlayerIsBackAtTheStartWhileTheScriptAndTheEnemiesCarryOn) {
  Game game(script(R"({"move": "left", "ticks": 10}, {"move": "up", "ticks": 2})"),
            rules(R"({"step": 1})", R"("at": [246, 165], "hurts_on_touch": true)"));
  ASSERT_THAT(game.until(10).hits(), ElementsAre("10 player contact by e"));
  EXPECT_EQ(pixels(game.kills()[0].hit.position), Xy(275, 165));
  EXPECT_EQ(pixels(game.kills()[0].hit.by->position), Xy(256, 165));
  EXPECT_EQ(game.at("player"), Xy(315, 165));
  EXPECT_EQ(game.until(13).at("player"), Xy(315, 157));
  EXPECT_EQ(game.at(), Xy(259, 165));
}

TEST(Lives, AStartIsDrawnForEachLife) {
  Game game(rows({"P.P.P"}), player(R"("lives": 901)"),
            rules(R"({"blast": 999})", R"("at": [45, 15])"));
  std::map<Xy, int> starts;
  for (const Kill& kill : game.until(900).kills()) ++starts[pixels(kill.hit.position)];
  ASSERT_EQ(starts.size(), 3);
  for (const auto& [start, count] : starts) EXPECT_NEAR(count, 300, 60);
}

TEST(Hazards, HurtInBothViewsWithTheMapsDamageAndRespectGrace) {
  for (const char* view : {"top", "side"}) {
    Game game(rows({"P^^^^", "#####"}, view), R"({"map": {"hazard_damage": 2}})", kWalkRight,
              player(R"("health": 5, "grace": 3, "speed": 5)"));
    EXPECT_THAT(game.until(9).hits(), ElementsAre("2 player hazard", "6 player hazard")) << view;
    EXPECT_EQ(game.actor("player").health, 1);
  }
}

TEST(Hazards, HurtOnlyTheEnemiesThatSaySo) {
  Game immune(rows({"P^"}), rules("", R"("at": [45, 15])"));
  EXPECT_THAT(immune.until(3).hits(), IsEmpty());
  Game frail(rows({"P^"}), rules("", R"("at": [45, 15], "hurt_by_hazards": true)"));
  EXPECT_THAT(frail.until(3).hits(), ElementsAre("1 e hazard"));
  EXPECT_THAT(frail.tally().heat.enemy_deaths, ElementsAre(0, 1));
}

using Ending = std::pair<Outcome, Tick>;

template <class... Layers>
Ending ending(const Layers&... layers) {
  Game game(layers...);
  game.finish();
  return {game.outcome(), game.tick()};
}

TEST(Goal, WithoutOneTheEpisodeTimesOut) { EXPECT_EQ(ending(), Ending(Outcome::timeout, 1000)); }

TEST(Goal, ReachIsDoneOnOverlapAndBeatsATimeoutInTheSameTick) {
  EXPECT_EQ(ending(kWalkRight, R"({"goal": {"reach": [345, 0, 9, 300]}, "duration": 6})"),
            Ending(Outcome::win, 6));
}

TEST(Goal, StepsAreDoneInOrderAndSurviveCountsFromTheStepBefore) {
  const std::string there = R"({"reach": [345, 0, 9, 300]})";
  EXPECT_EQ(ending(kWalkRight, R"({"goal": [)" + there + R"(, {"survive": 50}]})"),
            Ending(Outcome::win, 56));
  EXPECT_EQ(ending(kWalkRight, R"({"goal": [{"survive": 50}, )" + there + "]}").first,
            Outcome::timeout);
}

TEST(Goal, DefeatMeansEveryMatchUnlessCountedAndEarlyKillsCount) {
  const std::string fight = hall({rows({"Pggg"}), rules("", R"("at": "name=g")"), kArmed,
                                  script(R"({"attack": true, "ticks": 99})")});
  EXPECT_EQ(ending(fight, R"({"goal": {"defeat": "e"}})"), Ending(Outcome::win, 3));
  EXPECT_EQ(ending(fight, R"({"goal": {"defeat": "e", "count": 2}})"), Ending(Outcome::win, 2));
  EXPECT_EQ(ending(fight, R"({"goal": [{"survive": 20}, {"defeat": "*"}]})"),
            Ending(Outcome::win, 20));
}

TEST(Goal, ADeathBeatsAWinInTheSameTick) {
  const std::string duel = hall(
      {kSpikeOnThePlayer, kArmed, script(R"({"attack": true})"), R"({"goal": {"defeat": "e"}})"});
  EXPECT_EQ(ending(duel, player(R"("lives": 1)")), Ending(Outcome::loss, 1));
  EXPECT_EQ(ending(duel, player(R"("lives": 2)")), Ending(Outcome::win, 2));
  EXPECT_EQ(ending(rows({"P^"}), kWalkRight, R"({"goal": {"reach": [30, 0, 30, 30]}})").first,
            Outcome::loss);
}

}  // namespace
}  // namespace peril::test
