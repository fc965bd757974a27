#include <gmock/gmock.h>

#include "core/text.h"
#include "support/game.h"
#include "validate/validate.h"

namespace peril::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

const std::string kToExit = R"({"zones": {"exit": "name=X"}, "goal": [{"reach": "exit"}]})";
const std::string kLocks = props(R"(
  {"id": "key", "type": "pickup", "at": "name=k"}, {"type": "door", "at": "name=D", "needs": "key"})");

template <class... Layers>
std::string obstacle(const Layers&... layers) {
  return joined(load(hall({kToExit, layers...})).warnings, "\n");
}

TEST(Reach, AGoalThatCanBeDoneGetsNoWarning) {
  EXPECT_EQ(obstacle(rows({"k.P.D.X"}), kLocks), "");
  EXPECT_EQ(obstacle(rows({"....", "...X", "...#", "P..#", "####"}, "side")), "");
}

TEST(Reach, NamesAKeyBehindItsOwnDoor) {
  EXPECT_EQ(
      obstacle(rows({"P.D.kX"}), kLocks),
      R"(test: the bot found no way to do step 1 of the goal, "reach exit": "exit" at (165, 15) is behind the door )"
      R"x("door#2_0" at (75, 15), and "key#4_0" at (135, 15) is behind its own door)x");
}

TEST(Reach, NamesAKeyFromWhichThereIsNoWayOn) {
  const auto with = [](const std::string& shaft) {
    return obstacle(rows({"XP..", shaft, shaft, shaft, shaft, "####"}, "side"),
                    props(R"({"id": "key", "type": "pickup", "at": [105, 135]})"),
                    goal(R"({"collect": "key"}, {"reach": "exit"})"));
  };
  EXPECT_THAT(with("###."),
              HasSubstr(R"x(it knows no way on, in one life, from "key" at (105, 135))x"));
  EXPECT_EQ(with("###|"), "");
}

TEST(Reach, NamesAFoeThatIsEnclosed) {
  const auto with = [](const std::string& level, const char* more) {
    return obstacle(rows({level}), kLocks, player(R"("attack": {})"), goal(R"({"defeat": "e"})"),
                    enemy("walker", std::string(R"("at": [195, 15])") + more));
  };
  EXPECT_EQ(with("kPX.D..", ""), "");
  EXPECT_THAT(with("kPXD#..", ""), EndsWith(R"("e" at (195, 15) is walled off from the player)"));
  EXPECT_THAT(with(".PX.Dk.", ""), EndsWith("is behind its own door"));
  EXPECT_EQ(with("kPXD#..", R"(, "ignores_walls": true)"), "");
}

TEST(Reach, NamesATrapThatRestsTooBrieflyToCross) {
  // Four cells take 30 ticks.
  const auto with = [](const Lines& level, const std::string& off, const char* health = "1") {
    return obstacle(rows(level), player(std::string(R"("health": )") + health),
                    props(R"({"type": "hazard", "at": "name=t", "on": 30, "off": )" + off + "}"));
  };
  EXPECT_THAT(with({"P.tttt.X"}, "27"), HasSubstr("whose rest of 0.9 s is too short"));
  EXPECT_EQ(with({"P.tttt.X"}, "40"), "");
  EXPECT_EQ(with({"P.tt.ttX"}, "27"), "");
  EXPECT_EQ(with({"P.tttt.X", "........"}, "27"), "");
  EXPECT_EQ(with({"P.tttt.X"}, "27", "9"), "");
}

TEST(Reach, FollowsADoorToTheCauseAtItsKey) {
  EXPECT_THAT(
      obstacle(rows({"k#P.D.X"}), kLocks),
      EndsWith(
          R"(which waits for "key#0_0"; "key#0_0" at (15, 15) is walled off from the player)"));
}

TEST(Reach, NamesDoorsThatLockOneAnother) {
  EXPECT_THAT(obstacle(rows({"kEPDjX"}), props(R"(
    {"id": "k", "type": "pickup", "at": "name=k"}, {"id": "j", "type": "pickup", "at": "name=j"},
    {"id": "d", "type": "door", "at": "name=D", "needs": "k"}, {"id": "e", "type": "door", "at": "name=E", "needs": "j"})")),
              EndsWith("so these doors lock one another"));
}

TEST(Reach, MeasuresHowFarAJumpFallsShort) {
  const std::string cliff = rows({"....", "...X", "...#", "...#", "...#", "P..#", "####"}, "side");
  EXPECT_THAT(
      obstacle(cliff, player(R"("jump": "2.6 tiles")")),
      EndsWith(R"("exit" at (105, 45) is 1.4 tiles above the highest jump, from (75, 170))"));
  EXPECT_EQ(obstacle(cliff, player(R"("jump": "4.1 tiles")")), "");
}

TEST(Reach, MeasuresAGapThatIsTooWide) {
  EXPECT_THAT(obstacle(rows({"..............", "P............X", "##..........##"}, "side")),
              HasSubstr("is across a gap of 10.0 tiles from (45, 50)"));
}

TEST(Reach, BlamesTheCeilingWhereItIsInTheWay) {
  EXPECT_THAT(obstacle(rows({"....####....", "....####....", "....####....", ".P.........X",
                             "############"},
                            "side"),
                       player(R"("size": [20, 50])")),
              HasSubstr("is too tight"));
  EXPECT_THAT(obstacle(rows({"##########", "P........X", "###...####"}, "side")),
              EndsWith("no jump that gets there under the ceiling"));
}

TEST(Reach, NamesAPitThatBarsTheWay) {
  EXPECT_THAT(obstacle(rows({"P.~.X", "..#.."})), EndsWith("by the pit or water at (75, 15)"));
}

TEST(Reach, NamesAGapThatIsTooNarrow) {
  EXPECT_THAT(obstacle(rows({"....#....", ".P......X", "....#...."}), player(R"("size": 40)")),
              HasSubstr("is too tight for a player of 40 by 40 px"));
}

TEST(Reach, NamesAHazardOnlyIfItIsDeadly) {
  EXPECT_THAT(obstacle(rows({"P.^.X"})), EndsWith("crosses a deadly hazard, as from (45, 15)"));
  EXPECT_EQ(obstacle(rows({"P.^.X"}), player(R"("health": 2, "grace": "1 s")")), "");
}

TEST(Reach, NamesAnExitInAWallOrOffTheMap) {
  EXPECT_THAT(obstacle(rows({"P.#"}), R"({"zones": {"exit": [70, 10, 5, 5]}})"),
              EndsWith("is inside a wall"));
  EXPECT_THAT(obstacle(rows({"P.#"}), R"({"zones": {"exit": [700, 10, 5, 5]}})"),
              EndsWith("is nowhere on the map"));
}

TEST(Reach, KnowsThatADropIsOneWay) {
  const std::string pits =
      rows({"..P.X", ".#.#.", ".###.", ".###.", ".###.", "c###c", "#####"}, "side");
  const std::string coins = props(R"({"id": "coin", "type": "pickup", "at": "name=c"})");
  EXPECT_THAT(obstacle(pits, coins, goal(R"({"collect": "coin"})")),
              HasSubstr("it gets only 1 of 2 in one life"));
  EXPECT_EQ(obstacle(pits, coins, goal(R"({"collect": "coin", "count": 1})")), "");
  EXPECT_THAT(obstacle(pits, goal(R"({"reach": "name=c"}, {"reach": [60, 0, 30, 30]})")),
              HasSubstr("step 2 of the goal"));
}

TEST(Reach, NamesTheStartThatIsCutOff) {
  EXPECT_THAT(obstacle(rows({"P.X#P"})),
              HasSubstr("from the start at (135, 15), the bot found no way to do step 1"));
}

auto is_proof() { return AllOf(HasSubstr("cannot be done"), Not(HasSubstr("found no way"))); }
auto is_no_proof() { return AllOf(HasSubstr("the bot found no way"), Not(HasSubstr("cannot"))); }

TEST(Reach, SaysThatAGoalCannotBeDoneWhereWallsProveIt) {
  EXPECT_THAT(obstacle(rows({"P.#X"})), is_proof());
  EXPECT_THAT(obstacle(rows({"..###", "P.#X#", "#####"}, "side")), is_proof());
  EXPECT_THAT(obstacle(rows({"P.#"}), R"({"zones": {"exit": [70, 10, 5, 5]}})"), is_proof());
  EXPECT_THAT(obstacle(rows({"XPc#c"}), goal(R"({"collect": "coin"})"),
                       props(R"({"id": "coin", "type": "pickup", "at": "name=c"})")),
              is_proof());
}

TEST(Reach, SaysOnlyThatTheBotFoundNoWayWhereSomeMoveMightGetThere) {
  EXPECT_THAT(obstacle(rows({"..............", "P............X", "##..........##"}, "side")),
              is_no_proof());
  EXPECT_THAT(obstacle(rows({"P.~.X"})), is_no_proof());
  EXPECT_THAT(obstacle(rows({"P.^.X"})), is_no_proof());
  // The wall reaches the top of the map, but the sky above it is open.
  EXPECT_THAT(obstacle(rows({".#.", ".#.", ".#.", ".#.", ".#.", "P#X", "###"}, "side")),
              is_no_proof());
  EXPECT_THAT(obstacle(rows({"PX#.."}), player(R"("attack": {})"), goal(R"({"defeat": "e"})"),
                       enemy("walker", R"("at": [135, 15])")),
              is_no_proof());
}

TEST(Reach, DoesNotCallAGoalImpossibleThatAScriptWins) {
  // The player drops down the shaft, and comes back beyond the wall.
  const std::string level = rows({"######", "P..#.X", "#..###"}, "side");
  const std::string respawn = player(R"("respawn": {"mode": "in_place", "after_fall": "right"})");
  const std::string walk = script(R"({"move": "right", "ticks": 200})");
  EXPECT_EQ(Game(kToExit, level, respawn, walk).finish().outcome(), Outcome::win);
  EXPECT_THAT(obstacle(level, respawn, walk), is_no_proof());
  EXPECT_THAT(obstacle(level, walk), is_proof());
}

TEST(Footholds, AreWhereThePlayerCanGetWithTheTimeThatItTakes) {
  const Scenario scenario =
      load(hall({rows({"kPD.^."}), kLocks, player(R"("speed": 5)")})).scenario;
  std::vector<std::pair<double, Tick>> found;
  for (const Foothold& place : footholds(scenario))
    found.emplace_back(to_pixels(place.position.x), place.ticks);
  EXPECT_EQ(found, (std::vector<std::pair<double, Tick>>{{15, 6}, {45, 0}, {75, 6}, {105, 12}}));
}

}  // namespace
}  // namespace peril::test
