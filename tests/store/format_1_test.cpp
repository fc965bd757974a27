// Most files are read and written again, and must then hold all that they held. None of this
// depends on the engine's number, but where it says so.
#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "core/text.h"
#include "files/json/json.h"
#include "scenario/schema.h"
#include "store/baseline_file.h"
#include "store/checkpoint.h"
#include "store/episode_log.h"
#include "store/heat_use.h"
#include "store/rule_file.h"
#include "store/sweep_file.h"
#include "support/files.h"

namespace peril::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;

namespace fs = std::filesystem;

constexpr int kTheirEngine = 1;

Path fixture(const Path& name = {}) { return project("tests/fixtures/format-1") / name; }

void expect_holds(const Value& now, const Value& then) {
  if (then.is_object()) {
    for (const auto& [name, value] : then.members()) expect_holds(now[name], value);
  } else if (then.is_list() && now.is_list() && now.items().size() == then.items().size()) {
    for (std::size_t i = 0; i < then.items().size(); ++i)
      expect_holds(now.items()[i], then.items()[i]);
  } else {
    EXPECT_EQ(one_line_json(now), one_line_json(then)) << then.where();
  }
}

// `derived` are those that a later release may work out differently.
void expect_holds_file(const Value& now, const Path& file, std::vector<std::string> derived = {}) {
  Value then = read_json(fixture(file));
  derived.insert(derived.end(), {"format", "engine"});
  for (const std::string& name : derived) then.erase(name);
  expect_holds(now, then);
}

std::vector<std::string> lines_in(const Path& file) {
  const std::string text = read_file(file);
  const std::vector<std::string_view> lines = lines_of(text);
  return {lines.begin(), lines.end()};
}

// As keys.txt has them.
void list_keys(const std::string& path, const Value& schema, std::set<std::string>& lines) {
  if (schema["properties"].is_null()) return;
  for (const auto& [name, key] : schema["properties"].members()) {
    const std::string inner = joined({path, name}, ".");
    lines.insert({inner, inner + " = " + one_line_json(key["default"])});
    for (const Value& form : key["anyOf"].one_or_many()) {
      for (const Value& word : form["enum"].one_or_many()) {
        if (word.is_text()) lines.insert(inner + " takes " + word.text());
      }
    }
    list_keys(inner, key, lines);
  }
}

TEST(Format1, EveryKeyIsStillKnownAndHasItsDefault) {
  const Value schema = json_schema("scenario");
  std::set<std::string> known;
  for (const auto& [name, section] : schema["definitions"].members())
    list_keys(name, section, known);
  std::vector<std::string> lost = lines_in(fixture("keys.txt"));
  ASSERT_GT(lost.size(), 400);
  std::erase_if(lost, [&](const std::string& line) { return known.contains(line); });
  // The seeker's lengths no longer follow the size of a cell. The changelog has the upgrade step.
  EXPECT_THAT(lost, testing::UnorderedElementsAre(
                        R"(bot_params.sight = "10 tiles")", R"(bot_params.margin = "0.75 tiles")",
                        R"(persona.sight = "10 tiles")", R"(persona.margin = "0.75 tiles")"));
}

TEST(Format1, AScenarioAndItsChartMeanWhatTheyMeant) {
  const LoadedScenario loaded = load_scenario(fixture("vault.peril.json"));
  const Scenario& scenario = loaded.scenario;
  EXPECT_EQ(scenario.about, "Fetch the key, and leave past the warden.");
  EXPECT_EQ(scenario.duration, 400);
  EXPECT_EQ(scenario.keep_off, 32 * kPixel);
  EXPECT_EQ(scenario.player.lives, 2);
  EXPECT_EQ(scenario.player.abilities.speed, 4 * kPixel);
  EXPECT_EQ(scenario.player.abilities.attacks.at(0).cooldown, 10);
  EXPECT_THAT(names_of(scenario.player.personas()), ElementsAre("rusher", "timid"));
  EXPECT_THAT(names_of(scenario.world_def.zones), ElementsAre("exit", "hall"));
  EXPECT_EQ(scenario.world_def.props.size(), 3);
  EXPECT_EQ(scenario.goal.size(), 2);
  EXPECT_EQ(scenario.world_def.open_grid().rows(kSolid).at(4), "#.##....#..#");
  std::vector<std::string> enemies;
  enemies.reserve(scenario.enemies.size());
  for (const Enemy& enemy : scenario.enemies) enemies.push_back(scenario.text(enemy.name));
  ASSERT_THAT(enemies, ElementsAre("rat#4", "rat#5", "warden#6", "jam"));
  EXPECT_EQ(scenario.archetypes[scenario.enemies[0].archetype].def.half, to_vec({5, 4}));

  const Archetype& warden = scenario.archetypes[scenario.enemies[2].archetype];
  EXPECT_EQ(warden.def.health, 4);
  EXPECT_TRUE(warden.def.hurts_on_touch);
  EXPECT_THAT(names_of(warden.program->chart().states),
              IsSupersetOf({"watch", "chase", "flee", "attacks", "volley/1"}));
}

TEST(Format1, AScenarioPlaysAsItDidOnItsOwnEngineAndPlaysOnAnyOther) {
  const Scratch folder;
  const Finished run = folder.peril({"run", fixture("vault.peril.json"), "--episodes", "24",
                                     "--heat", fixture("learned-heat.json"), "--json"});
  ASSERT_EQ(run.code, 0) << run.err;
  if (kEngine == kTheirEngine)
    expect_holds_file(parse_json(run.out, {}), "run/summary.json", {"metrics", "personas"});
}

TEST(Format1, ARunOpensWhole) {
  StoredRun run = read_run(fixture("run"));
  EXPECT_EQ(run.engine, kTheirEngine);
  expect_holds_file(manifest_fields(run, fixture("run")), "run/run.json", {"kind", "files"});

  const Scratch copy;
  EpisodeLog episodes(copy.path("episodes.csv"), run.scenario(), OutputFile::Mode::replace);
  for (const Result& result : read_results(run)) episodes.add(result);
  episodes.close();
  const std::vector<std::string> rows = lines_in(copy.path("episodes.csv"));
  std::size_t row = 0;
  for (const std::string& then : lines_in(fixture("run/episodes.csv")))
    EXPECT_THAT(rows.at(row++), testing::StartsWith(then));

  const DeathSample sample = read_deaths(run);
  const Death death = std::ranges::min(
      sample.deaths(), {}, [](const Death& one) { return std::pair(one.episode, one.tick); });
  EXPECT_EQ(death.tick, 55);
  EXPECT_EQ(death.at.x, 126.667);
  EXPECT_EQ(death.killer_at.value_or(Point()).x, 152);
  EXPECT_EQ(sample.strings.text(death.killer), "warden#6");
  EXPECT_EQ(sample.strings.text(death.state), "volley/1");
  EXPECT_EQ(sample.strings.text(death.cause), "volley");

  run.folder = copy.path();
  write_run(run);
  expect_holds_file(read_json(copy.path("summary.json")), "run/summary.json",
                    {"metrics", "personas"});
  for (const Path file : {"tallies.json", "heat.json", "inputs/scenario.json", "inputs/heat.json"})
    expect_holds_file(read_json(copy.path(file)), "run" / file);
  EXPECT_THAT(lines_in(copy.path("strata.csv")), IsSupersetOf(lines_in(fixture("run/strata.csv"))));
}

TEST(Format1, ARunSaysWhatItDidNotCountAndShowsNoneOfItAsZero) {
  const Scratch folder;
  fs::copy(fixture(), folder.path(), fs::copy_options::recursive);
  const Value report = parse_json(folder.peril({"report", "run", "--json"}).out, {});
  EXPECT_THAT(report["verdict"].text(), HasSubstr("counted no tries and no sightings"));
  EXPECT_TRUE(report["obstacles"].is_null());
  EXPECT_THAT(folder.read("run/report.html"), testing::Not(HasSubstr("spotted_rate")));

  ASSERT_EQ(folder.peril({"run", "vault.peril.json", "--episodes", "24", "--out", "new"}).code, 0);
  EXPECT_THAT(folder.read("new/report.html"), HasSubstr("spotted_rate"));
  const Finished compared = folder.peril({"compare", "run", "new", "--json"});
  EXPECT_THAT(compared.err, HasSubstr("counted no tries and no sightings"));
  const Value metrics = parse_json(compared.out, {})["metrics"];
  EXPECT_TRUE(metrics["spotted_rate"].is_null());
  EXPECT_FALSE(metrics["damage_taken"].is_null());
}

TEST(Format1, HeatFilesOpenWhole) {
  for (const char* name : {"run/heat.json", "learned-heat.json", "log-heat.json"}) {
    const HeatFile file = parse_heat_file(read_file(fixture(name)), name);
    const Scratch copy;
    write_heat(file.heat, copy.path("heat.json"), file.learned ? &*file.learned : nullptr);
    expect_holds_file(read_json(copy.path("heat.json")), name);
  }
}

TEST(Format1, ABaselineAndARuleOpenWhole) {
  expect_holds_file(parse_json(text_of(read_baselines(fixture("baseline.json"))), {}),
                    "baseline.json");
  expect_holds_file(json_of(read_rule(fixture("rule.json"))), "rule.json", {"sentence"});
}

TEST(Format1, AShardOpensWholeAndIsRefusedOnlyForItsEngine) {
  const Scratch copy;
  write_sweep(merged_sweep({"vault", "sweep", {fixture("sweep-shard")}}), copy.path());
  expect_holds_file(read_json(copy.path("tallies.json")), "sweep-shard/tallies.json");
  EXPECT_THAT(refusal_of([] { shard_sets({fixture("sweep-shard")}); }),
              HasSubstr(kEngine == kTheirEngine ? "not refused" : "engine 1 played"));
}

TEST(Format1, ACheckpointOpensWhole) {
  const Scratch copy;
  fs::copy(fixture("unfinished"), copy.path(), fs::copy_options::recursive);
  RunFolder folder(copy.path(), RunFolder::kRun, RunFolder::Purpose::play);
  StoredRun run{folder.staged(), load_scenario(fixture("vault.peril.json")), 1};
  RunPlan plan{kTheirEngine, 1, 1'000'000};
  add_fingerprints(run.loaded, plan.inputs);
  EXPECT_EQ(Checkpoint(folder, plan).restore(run), plan.episodes);

  write_run(run);
  const Value stored = read_json(folder.checkpoint());
  Value tallies = stored["tallies"];
  tallies.erase("format");
  expect_holds(read_json(folder.staged("tallies.json")), tallies);
  const Counts& ticks = run.tally.heat.player_ticks;
  EXPECT_EQ(std::reduce(ticks.begin(), ticks.end()), stored["summary"]["ticks"].integer());
  // read_tally() checks the grouped counts against the heat.
  EXPECT_NO_THROW(read_tally(folder.staged(), run.loaded.scenario));
}

TEST(Format1, EachCommandTakesTheFilesThatAreItsOwn) {
  const Scratch folder;
  fs::copy(fixture(), folder.path(), fs::copy_options::recursive);
  for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
           {"report", "run"},
           {"compare", "run", "run"},
           {"export", "run"},
           {"rule", "run"},
           {"trace", "run/inputs/scenario.json", "--heat", "run/inputs/heat.json"},
           {"run", "vault.peril.json", "--episodes", "2", "--heat", "log-heat.json"},
           {"predict", "vault.peril.json", "--rule", "rule.json"},
           {"check", "vault.peril.json", "--episodes", "200", "--baseline", "baseline.json",
            "--set", "player.lives=3"}}) {
    const Finished finished = folder.peril(arguments);
    // Another engine may well move the balance.
    const int worst = arguments[0] == "check" && kEngine != kTheirEngine ? 1 : 0;
    EXPECT_LE(finished.code, worst) << arguments[0] << ": " << finished.err;
  }
}

}  // namespace
}  // namespace peril::test
