#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "core/text.h"
#include "files/json/json.h"
#include "support/files.h"

namespace peril::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

class CheckCommand : public testing::Test {
 protected:
  CheckCommand() {
    folder.write("levels/rooms.peril.json", read_file(project("bench/gate/rooms.peril.json")));
  }

  Finished check(Words more = {}, const std::string& what = "levels") const {
    more.insert(more.begin(), {"check", what});
    return folder.peril(more);
  }
  Finished against(Words more = {}, const std::string& what = "levels") const {
    more.insert(more.end(), {"--baseline", "base.json"});
    return check(more, what);
  }
  void accept(const std::string& episodes = "8000") const {
    const Finished done = against({"--update", "--episodes", episodes});
    ASSERT_EQ(done.code, 0) << done.err;
  }

  const Words moved{"--set", "things.spikes.at=name=e"};
  Scratch folder;
};

TEST_F(CheckCommand, DangerThatMovesFailsInEveryFormatAndItsExampleDiesThere) {
  accept();
  EXPECT_EQ(against().code, 0);
  EXPECT_EQ(against({"--seed", "9", "--strict"}).code, 0);
  const Finished done = against(moved);
  EXPECT_EQ(done.code, 1);
  EXPECT_THAT(done.out, AllOf(HasSubstr(R"(in "east" rose)"), HasSubstr(R"(in "west" fell)"),
                              HasSubstr(R"("spikes")")));
  EXPECT_THAT(folder.read("runs/check/junit.xml"), HasSubstr(R"(tests="1" failures="1")"));
  EXPECT_THAT(folder.read("runs/check/summary.md"), HasSubstr("Balance check failed"));
  EXPECT_THAT(folder.read("runs/check/report.html"), HasSubstr("More deaths in"));

  const Value json = read_json(folder.path("runs/check/check.json"))["scenarios"].items().at(0);
  EXPECT_NE(json["metrics"]["deaths_per_episode"]["verdict"].text(), "failed");
  Words trace;
  for (const std::string_view word : split(json["cases"].items()[0]["command"].text(), ' '))
    trace.emplace_back(word);
  trace.erase(trace.begin());
  trace.emplace_back("--json");
  EXPECT_THAT(folder.peril(trace).out, HasSubstr(R"("event": "kill")"));
}

TEST_F(CheckCommand, AChangeInEveryMetricNamesItsKiller) {
  accept();
  const Finished done = against(
      {"--set", R"(enemies=[{"id": "ogre", "brain": "guard", "at": [315, 165]}])", "--json"});
  EXPECT_EQ(done.code, 1);
  EXPECT_THAT(done.out,
              AllOf(HasSubstr("Also moved"), HasSubstr(R"(moved most for \"ogre\" from 0 to)")));
}

TEST_F(CheckCommand, AZoneDrawnAnewOrAPaddedLevelIsTheSameGame) {
  accept();
  EXPECT_EQ(against({"--seed", "2", "--set", "zones.west=[30, 30, 60, 150]"}).code, 0);
  Value rows = read_json(folder.path("levels/rooms.peril.json"))["map"]["rows"];
  for (Value& row : rows.items()) row = "####" + row.text();
  const Finished done =
      against({"--set", "map.rows=" + one_line_json(rows), "--set", "zones=null"});
  EXPECT_EQ(done.code, 0);
  EXPECT_THAT(done.err, HasSubstr("size has changed"));
}

TEST_F(CheckCommand, TooFewEpisodesWarnAndFailOnlyIfStrict) {
  accept("200");
  const Finished done = against({"--episodes", "200", "--seed", "2"});
  EXPECT_EQ(done.code, 0);
  EXPECT_THAT(done.out, AllOf(HasSubstr("Too few episodes"), HasSubstr("would do")));
  EXPECT_THAT(folder.read("runs/check/junit.xml"), HasSubstr("<skipped"));
  EXPECT_EQ(against({"--episodes", "200", "--seed", "2", "--strict"}).code, 1);
  EXPECT_THAT(folder.read("runs/check/junit.xml"), HasSubstr("<failure"));
}

TEST_F(CheckCommand, AnUpdateSaysWhatMovedKeepsTheOthersAndRepeatsItsBytes) {
  folder.write("levels/twin.peril.json", R"({"extends": "rooms.peril.json"})");
  accept("2000");
  const std::string first = folder.read("base.json");
  EXPECT_LT(std::ranges::count(first, '\n'), 2 * 60);
  EXPECT_THAT(against({"--update", "--episodes", "2000", "--threads", "3"}).out, HasSubstr("same"));
  EXPECT_EQ(folder.read("base.json"), first);
  const Finished done =
      against({"--update", "--episodes", "2000", moved[0], moved[1]}, "levels/twin.peril.json");
  EXPECT_THAT(done.out, AllOf(HasSubstr("moved   twin"), HasSubstr(R"(in "east" rose)")));
  EXPECT_THAT(against().out, AllOf(HasSubstr("passed  rooms"), HasSubstr("FAILED  twin")));
  EXPECT_THAT(folder.read("runs/check/report.html"), HasSubstr("scenarios/twin%2Ehtml"));
  EXPECT_THAT(folder.read("runs/check/scenarios/twin.html"), HasSubstr("More deaths"));
}

TEST_F(CheckCommand, ABaselineThatIsMissingDamagedOrAnothersIsNeverAPass) {
  const auto refusal = [&](const std::string& what = "levels") {
    const Finished done = against({}, what);
    EXPECT_EQ(done.code, 2);
    return done.err;
  };
  EXPECT_THAT(refusal(), HasSubstr("there is no such baseline"));
  accept("500");
  const std::string good = folder.read("base.json");
  const auto with = [&](const std::string& from, const std::string& to) {
    return std::string(good).replace(good.find(from), from.size(), to);
  };
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "base.json"},
           {good.substr(0, good.size() / 2), "line"},
           {"{}", "not a baseline"},
           {with(R"("format": 1)", R"("format": 2)"), "format"},
           {with(R"("episodes": 500)", R"("episodes": 5000)"), "checksum"},
           {with(R"("caught_rate")", R"("other")"), "checksum"},
           {with(R"("zones")", R"("zonez")"), R"(no "zones")"},
           {with("\n      \"seed", "\n<<<<<<< HEAD\n\"seed"), "merge conflict"},
           {with(R"("rooms")", R"("crypt")"), R"(baseline of "crypt", and not of "rooms")"}}) {
    folder.write("base.json", text);
    EXPECT_THAT(refusal(), HasSubstr(cause));
  }
  folder.write("base.json", "\xEF\xBB\xBF" + one_line_json(parse_json(good, {})) + "\r\n");
  EXPECT_EQ(against().code, 0);
  folder.write("other/hall.txt", "#####\n#.P.#\n#####\n");
  folder.write("other/rooms.peril.json",
               R"({"map": {"file": "hall.txt"}, "player": {"at": "name=P"}})");
  EXPECT_THAT(refusal("other"), HasSubstr("another scenario"));
}

TEST_F(CheckCommand, AnUpdateThatFailsLeavesTheOldBaselineWhole) {
  accept("500");
  const std::string good = folder.read("base.json");
  EXPECT_EQ(against({"--update", "--set", "player.lives=0"}).code, 2);
  // As on a full disk, no file can grow past a few bytes.
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{500, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const int code = against({"--update", "--episodes", "600"}).code;
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_EQ(code, 3);
  EXPECT_EQ(folder.read("base.json"), good);
  for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
    EXPECT_THAT(entry.path().string(), Not(HasSubstr("unfinished")));
}

TEST_F(CheckCommand, AStuckEnemyIsNamedAndUsersNamesStayText) {
  folder.write("stuck.peril.json", R"({"extends": "levels/rooms.peril.json",
    "brains": {"push": {"states": {"s": [{"step": 2}]}}},
    "enemies": [{"id": "<b>@ox", "brain": "push", "at": [345, 45]}],
    "expect": {"no *enemy* is ever stuck": {"metric": "enemy_stuck_rate", "max": 0}}})");
  const Finished done = check({"--episodes", "50"}, "stuck.peril.json");
  EXPECT_EQ(done.code, 1);
  EXPECT_THAT(done.out, HasSubstr(R"(It is "<b>@ox" in 50 episodes)"));
  EXPECT_THAT(folder.read("runs/check/summary.md"),
              AllOf(HasSubstr(R"(no \*enemy\* is)"), Not(HasSubstr("@ox"))));
  for (const char* file : {"junit.xml", "report.html"})
    EXPECT_THAT(folder.read(Path("runs/check") / file), Not(HasSubstr("<b>@ox"))) << file;
}

TEST_F(CheckCommand, AnExpectationOfWhatIsNotThereIsRefusedUnlessOptional) {
  const Words boss{"--set", R"(expect.death_share={"enemy": "boss", "max": 0.5})"};
  const Finished refused = check(boss);
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.err, AllOf(HasSubstr(R"(unknown enemy "boss")"), Not(HasSubstr("warning"))));
  const Words optional{boss[0], boss[1], "--set", "expect.death_share.optional=true"};
  const Finished skipped = check(optional);
  EXPECT_THAT(skipped.err, HasSubstr(R"("death_share" is skipped)"));
  EXPECT_EQ(skipped.code, 1);
  EXPECT_EQ(check({"--update"}).code, 2);
}

TEST_F(CheckCommand, AGoalThatIsWalledOffIsBlamedAndNotTheDeaths) {
  folder.write("walled.peril.json", R"({"map": {"rows": ["P..e#X"]}, "duration": "10 s",
    "player": {"at": "name=P", "lives": 99}, "goal": {"reach": "name=X"},
    "enemies": [{"brain": "walker", "at": "name=e"}],
    "expect": {"win_rate": {"min": 0.5}, "episode_seconds": {"max": "60 s"}}})");
  EXPECT_THAT(check({"--episodes", "100"}, "walled.peril.json").out,
              AllOf(HasSubstr("the bot found no way on to the goal"), Not(HasSubstr("thickest"))));
}

TEST_F(CheckCommand, ABaselineThatShrinksOrHadOtherFlagsIsWarnedOf) {
  accept("500");
  EXPECT_THAT(against({"--update", "--episodes", "200", moved[0], moved[1]}).err,
              HasSubstr("shrinks from 500 episodes to 200"));
  EXPECT_THAT(against({"--episodes", "200"}).err, HasSubstr("played with --set things"));
  EXPECT_EQ(against({"--tolerance", "places=25"}).code, 2);
}

TEST_F(CheckCommand, WithNothingToCheckItFails) {
  const Finished done = check();
  EXPECT_EQ(done.code, 1);
  EXPECT_THAT(done.out, AllOf(HasSubstr("nothing was checked"), HasSubstr("--baseline")));
  EXPECT_THAT(folder.read("runs/check/junit.xml"), HasSubstr(R"(failures="1")"));
}

TEST_F(CheckCommand, AScenarioThatLeftFailsUntilAnUpdateRetiresIt) {
  const std::string twin = R"({"extends": "rooms.peril.json"})";
  folder.write("levels/twin.peril.json", twin);
  accept("500");
  EXPECT_EQ(against({}, "levels/rooms.peril.json").code, 0);
  std::filesystem::rename(folder.path("levels"), folder.path("moved"));
  EXPECT_EQ(against({}, "moved/rooms.peril.json").code, 0);
  std::filesystem::rename(folder.path("moved"), folder.path("levels"));
  std::filesystem::remove(folder.path("levels/twin.peril.json"));
  for (const char* what : {"levels", "levels/rooms.peril.json"})
    EXPECT_EQ(against({}, what).code, 1) << what;
  EXPECT_THAT(folder.read("runs/check/summary.md"),
              HasSubstr("levels/twin.peril.json was not found"));
  accept("500");
  EXPECT_EQ(against().code, 0);
  folder.write("levels/twin.peril.json", twin);
  EXPECT_THAT(against().err, HasSubstr("is retired; --update takes it back"));
  accept("500");
  std::filesystem::copy(folder.path("levels"), folder.path("copy"));
  EXPECT_EQ(against({}, "copy").code, 0);
  std::filesystem::remove(folder.path("copy/twin.peril.json"));
  EXPECT_EQ(against({}, "copy").code, 1);
}

TEST_F(CheckCommand, ScenariosOfOneNameEachKeepTheirEntry) {
  folder.write(
      "other/rooms.peril.json",
      R"({"extends": "../levels/rooms.peril.json", "things": {"spikes": {"at": "name=e"}}})");
  for (const char* what : {"levels", "other", "levels"})
    ASSERT_EQ(against({"--update", "--episodes", "500"}, what).code, 0);
  EXPECT_EQ(read_json(folder.path("base.json"))["scenarios"].members().size(), 2);
  for (const char* what : {"levels", "other"})
    EXPECT_EQ(against({"--exact"}, what).code, 0) << what;
  folder.write("ci/base.json", folder.read("base.json"));
  EXPECT_EQ(check({"--baseline", "ci/base.json"}, "other").code, 0);
}

TEST_F(CheckCommand, AnUpdateKeepsACopyOfABaselineWithTheUsersComments) {
  accept("500");
  const std::string commented = "// Agreed in March.\n" + folder.read("base.json");
  folder.write("base.json", commented);
  accept("500");
  EXPECT_EQ(folder.read("base.previous-1.json"), commented);
}

TEST_F(CheckCommand, DangerThatMovesFailsInAResizedLevel) {
  const Words no_zones{"--set", "zones=null"};
  ASSERT_EQ(against({"--update", "--episodes", "4000", no_zones[0], no_zones[1]}).code, 0);
  const Value rows = read_json(folder.path("levels/rooms.peril.json"))["map"]["rows"];
  for (const bool is_at_top : {false, true}) {
    Value taller = rows;
    std::vector<Value>& items = taller.items();
    items.insert(is_at_top ? items.begin() : items.end(), 3, rows.items().front());
    Words flags{no_zones[0], no_zones[1], "--set", "map.rows=" + one_line_json(taller)};
    EXPECT_EQ(against(flags).code, 0) << is_at_top;
    flags.insert(flags.end(), moved.begin(), moved.end());
    EXPECT_EQ(against(flags).code, 1) << is_at_top;
  }
}

TEST_F(CheckCommand, ALevelThatTheBotCannotPlayFailsThoughNobodyDies) {
  folder.write("a.peril.json", R"({"map": {"rows": ["P......X"]}, "duration": "30 s",
    "player": {"at": "name=P"}, "goal": {"reach": "name=X"},
    "expect": {"deaths_per_episode": {"max": 0.5}}})");
  const auto checked = [&](const char* setting) {
    return check({"--episodes", "500", "--set", setting}, "a.peril.json");
  };
  EXPECT_EQ(checked("player.lives=1").code, 0);
  for (const auto& [setting, cause] : {std::pair{"player.speed=0.001", "stuck in 100%"},
                                       {R"(map.rows=["P...#..X"])", "None of 500 episodes was won"},
                                       {"duration=2", "None of 500 episodes was won"},
                                       {R"(player.bot="idle")", "None of 500 episodes was won"}}) {
    const Finished done = checked(setting);
    EXPECT_EQ(done.code, 1) << setting;
    EXPECT_THAT(done.out, HasSubstr(cause));
  }
}

TEST_F(CheckCommand, DamageThatDoublesFailsHoweverSmallBesideTheHealth) {
  folder.write("a.peril.json", R"({"map": {"rows": ["P"]}, "duration": 2,
    "player": {"at": "name=P", "bot": "idle", "health": 100, "grace": 0},
    "enemies": [{"id": "g", "brain": "walker", "at": "name=P", "damage": 2}]})");
  ASSERT_EQ(against({"--update", "--episodes", "2000"}, "a.peril.json").code, 0);
  const Finished done = against({"--set", "enemies.g.damage=4"}, "a.peril.json");
  EXPECT_EQ(done.code, 1);
  EXPECT_THAT(done.out, HasSubstr("damage_taken rose"));
}

TEST_F(CheckCommand, WarningsReachEveryFileOfACheckThatPasses) {
  accept("500");
  ASSERT_EQ(against({"--set", "zones.fresh=[30, 30, 60, 60]"}).code, 0);
  for (const char* file : {"summary.md", "check.json", "junit.xml", "report.html"})
    EXPECT_THAT(folder.read(Path("runs/check") / file), HasSubstr("is new or redrawn")) << file;
}

TEST_F(CheckCommand, AnErrorLeavesNoEarlierVerdictBehind) {
  accept("500");
  for (const Words& fault :
       {Words{"--set", "player.lives=0"}, {"--episodes", "x"}, {"--nonsense"}}) {
    ASSERT_EQ(against({"--out", "gate"}).code, 0);
    Words flags = fault;
    flags.insert(flags.end(), {"--out", "gate"});
    EXPECT_EQ(against(flags).code, 2);
    for (const char* file : {"summary.md", "check.json", "junit.xml", "report.html"})
      EXPECT_FALSE(std::filesystem::exists(folder.path("gate") / file)) << fault[0] << file;
  }
}

TEST_F(CheckCommand, APersonaIsHeldToItsOwnRange) {
  const auto checked = [&](const std::string& persona) {
    return check(
        {"--set", R"(expect={"episode_seconds": {"max": 30, "persona": ")" + persona + "\"}}",

         "--episodes", "200", "--json"},
        project("scenarios/crypt.peril.json").string());
  };
  const auto seconds = [&](const std::string& persona) {
    return parse_json(checked(persona).out, {})["scenarios"]
        .items()
        .at(0)["expectations"]["episode_seconds"]["estimate"]["value"]
        .number();
  };
  const Value run = parse_json(folder
                                   .peril({"run", project("scenarios/crypt.peril.json").string(),
                                           "--episodes", "200", "--no-report", "--json"})
                                   .out,
                               {});
  for (const char* persona : {"rusher", "explorer"})
    EXPECT_NEAR(seconds(persona),
                run["personas"][persona]["metrics"]["episode_seconds"]["value"].number(), 1e-4);
}

}  // namespace
}  // namespace peril::test
