#include "store/stored.h"

#include <fmt/core.h>

#include <numeric>

#include "core/text.h"
#include "files/json/json.h"
#include "files/shareable.h"
#include "store/episode_log.h"
#include "store/grouped_counts_file.h"
#include "store/heat_file.h"
#include "store/heat_use.h"
#include "store/inputs.h"
#include "store/kill_log.h"
#include "store/obstacle_files.h"
#include "store/staging.h"
#include "store/summary.h"

namespace peril {
namespace {

namespace fs = std::filesystem;

Heat read_own_heat(const Path& path, const Heat& wanted) {
  Heat heat = parse_heat(read_file(path), path.string());
  const auto is_present = [&](const HeatLayer& layer) { return !(heat.*layer.counts).empty(); };
  if (heat.layout != wanted.layout || heat.tick_rate != wanted.tick_rate ||
      !std::ranges::all_of(kHeatLayers, is_present))
    throw InputError(path.string() + ": it does not fit the scenario in this run's inputs");
  return heat;
}

void check_groups_agree(const Tally& tally, const Path& folder) {
  const auto total = [](const auto& row) {
    return std::accumulate(row.begin(), row.end(), std::int64_t{0});
  };
  for (int cell = 0; cell < tally.heat.layout.size(); ++cell) {
    if (total(tally.grouped.deaths[cell]) != tally.heat.player_deaths[cell] ||
        total(tally.grouped.exposure[cell]) != tally.heat.exposed_ticks[cell])
      throw InputError(fmt::format("{}: it disagrees with heat.json in cell {}",
                                   (folder / "strata.csv").string(), cell));
  }
}

TablePath tables_in(const Path& folder) {
  return [folder](std::string_view table) { return folder / fmt::format("{}.csv", table); };
}

void check_harm_agrees(const ObstacleCounts& counts, const Moments& moments, const Path& folder) {
  HarmCounts all;
  for (const auto& [key, harm] : counts.harm) {
    all.merge(harm);
    for (const ObstacleId id : {key.source, key.jump, key.room}) {
      if (id.exists() && !counts.tries.contains(id))
        throw InputError((folder / "tries.csv").string() + ": it lacks an obstacle of harm.csv");
    }
  }
  if (all.damage != moments.sums[Measure::damage] || all.deaths != moments.sums[Measure::deaths])
    throw InputError((folder / "harm.csv").string() +
                     ": it disagrees with tallies.json; it may be cut short or edited");
}

}  // namespace

void write_run(const StoredRun& run) {
  write_heat(run.tally.heat, run.folder / "heat.json");
  write_grouped_counts(run.tally.grouped, run.folder / "strata.csv");
  if (run.tally.obstacles)
    write_obstacle_counts(*run.tally.obstacles, run.scenario(), tables_in(run.folder));
  write_file(run.folder / "summary.json",
             pretty_json(summary_of(run.scenario(), run.tally, run.seed)));
  write_file(run.folder / "tallies.json", pretty_json(tallies_of(run.scenario(), run.tally)));
  write_inputs(run.loaded, run.folder / "inputs");
}

Value manifest_fields(const StoredRun& run, const Path& final_folder) {
  Value facts = Value::object(
      {{"scenario", run.scenario().name}, {"warnings", Value::list_of(run.loaded.warnings)}});
  if (run.level.empty()) return facts;
  if (const auto level = portable_path(run.level, final_folder))
    facts.set("level", level->generic_string());
  return facts;
}

Tally read_tally(const Path& folder, Scenario& scenario) {
  Tally tally =
      tally_from(read_json(folder / "summary.json"), read_json(folder / "tallies.json"), scenario);
  tally.heat = read_own_heat(folder / "heat.json", tally.heat);
  read_grouped_counts(folder / "strata.csv", tally.grouped);
  check_groups_agree(tally, folder);
  if (tally.obstacles) {
    tally.obstacles = read_obstacle_counts(scenario, tables_in(folder));
    check_harm_agrees(*tally.obstacles, tally.moments, folder);
  }
  return tally;
}

StoredRun read_run(const Path& folder, std::string_view contents) {
  const Value manifest = RunFolder::finished_manifest(folder, contents);
  const Value summary = read_json(folder / "summary.json");
  const auto engine = static_cast<int>(summary["engine"].integer());
  StoredRun run{folder, load_played_scenario(folder / "inputs/scenario.json", engine)};
  if (fs::exists(folder / "inputs/heat.json"))
    use_heat_file(run.loaded, folder / "inputs/heat.json");
  Scenario& scenario = run.loaded.scenario;
  scenario.name = manifest["scenario"].text();
  run.loaded.warnings.clear();
  for (const Value& warning : manifest["warnings"].one_or_many())
    run.loaded.warnings.push_back(warning.text());

  run.seed = summary["seed"].integer();
  run.engine = engine;
  run.tally = read_tally(folder, scenario);
  if (manifest["level"].is_text()) run.level = folder / manifest["level"].text();
  return run;
}

std::vector<Result> read_results(const StoredRun& run) {
  const Path path = run.folder / "episodes.csv";
  std::vector<Result> results;
  read_episode_log(path, run.scenario(), run.tally.moments.known, [&](const Result& result) {
    if (!results.empty() && result.episode != results.back().episode + 1)
      throw InputError("the episodes are out of order");
    results.push_back(result);
  });
  check_rows(run, "episodes.csv", std::ssize(results), run.tally.moments.episodes);
  return results;
}

DeathSample read_deaths(const StoredRun& run) {
  DeathSample sample = read_deaths(run.folder / "kills.csv", run.scenario());
  check_rows(run, "kills.csv", sample.seen(), run.tally.moments.sums[Measure::deaths]);
  return sample;
}

void check_rows(const StoredRun& run, const char* log, std::int64_t found, std::int64_t wanted) {
  if (found == wanted) return;
  throw InputError(fmt::format("{}: it has {} where the run had {}; it may be cut short or edited",
                               (run.folder / log).string(), counted(found, "row"),
                               grouped(wanted)));
}

std::string run_name(const Path& folder) {
  if (folder_name(folder / "..") != staging::kPrevious) return folder_name(folder);
  return fmt::format("{}/{}/{}", folder_name(folder / "../.."), staging::kPrevious,
                     folder_name(folder));
}

std::vector<Path> runs_in(const Path& folder) {
  // The subfolders of a folder that peril wrote are not separate runs.
  if (!RunFolder::contents_of(folder).empty() || RunFolder::is_unfinished(folder)) return {};
  std::vector<Path> runs;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    if (RunFolder::contents_of(entry.path()) == RunFolder::kRun) runs.push_back(entry.path());
  }
  std::ranges::sort(runs);
  return runs;
}

Path level_file_of(const StoredRun& run) {
  const Value& file = run.loaded.document["map"]["file"];
  if (file.is_null()) return {};
  const Path copy = resolve_path(file);
  std::error_code error;
  const Path original = fs::canonical(run.level, error);
  const bool is_unchanged =
      !error && fs::is_regular_file(original) &&
      stored_level_bytes(read_file(original)) == stored_level_bytes(read_file(copy));
  return is_unchanged ? original : copy;
}

}  // namespace peril
