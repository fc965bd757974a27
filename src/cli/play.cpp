#include "cli/play.h"

#include <fmt/core.h>

#include "analysis/obstacle_areas.h"
#include "cli/console.h"
#include "cli/resumable_run.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/json/json.h"
#include "files/shareable.h"
#include "report/fault_text.h"
#include "report/guess_notes.h"
#include "report/metric_text.h"
#include "report/reports.h"
#include "store/summary.h"
#include "study/precision.h"

namespace peril {
namespace {

constexpr std::int64_t kMaxThreads = 256;
constexpr std::int64_t kDefaultPrecisionBudget = 1'000'000;  // episodes
constexpr std::size_t kMaxFaultsShown = 5;

void warn_of_faults(const StoredRun& run, const Path& folder) {
  const std::vector<FaultCount> faults = faults_of(run.tally.state_stats);
  for (const FaultCount& count :
       std::span(faults).first(std::min(faults.size(), kMaxFaultsShown))) {
    const auto [sentence, command] = text_of(count, run, folder);
    console::warn({fmt::format("{}\n  {}", sentence, command)});
  }
  if (faults.size() > kMaxFaultsShown) {
    console::warn(
        {fmt::format("{} more got stuck or went quiet; summary.json lists all under \"faults\"",
                     faults.size() - kMaxFaultsShown)});
  }
}

Value results_of(const StoredRun& run) {
  Value summary = summary_of(run.scenario(), run.tally, run.seed);
  summary.set("scenario", run.scenario().name);
  return summary;
}

std::string tables_of(const StoredRun& run, std::optional<double> seconds) {
  const Scenario& scenario = run.scenario();
  const Moments& moments = run.tally.moments;
  std::string text = fmt::format("{}: {}, {}{}, seed {}\n\n{}\n", scenario.name,
                                 counted(moments.episodes, "episode"),
                                 counted(moments.sums[Measure::ticks], "tick"),
                                 seconds ? fmt::format(" in {:.1f} s", *seconds) : "", run.seed,
                                 metric_table(metrics_of(scenario, moments)));
  if (run.tally.personas.size() > 1)
    text += persona_table(metrics_by_persona(scenario, run.tally)) + '\n';
  return text;
}

void publish_shard(const StoredRun& run, RunFolder& folder, const PlayFlags& flags,
                   const RunPlan& plan) {
  const Batch whole = flags.batch();
  const Shard shard = Shard::in(flags.shard, whole);
  write_run(run);
  Value facts = manifest_fields(run, folder.path());
  facts.set("shard", shard_fields(RunFolder::kRun, shard, whole, plan.inputs));
  finish_folder(folder, facts);
  print_shard(results_of(run), shard, whole, flags.output, folder.path());
}

}  // namespace

void declare_threads(Flags& flags, std::int64_t& threads) {
  flags.add("--threads", threads, 0, kMaxThreads,
            "It never changes the results (default 0: one for each core)");
}

void declare_shard(Flags& flags, std::string& shard) {
  flags.add("--shard", shard, "I/N",
            "Play only the I-th of N parts of the episodes, from 1; `peril merge` joins them");
}

void BatchFlags::declare(Flags& flags) {
  flags.add("--episodes", episodes, 1, limits::kEpisodes, "How many to play (default 1000)");
  scenario.declare(flags);
  declare_threads(flags, scenario.threads);
}

Batch BatchFlags::batch() const {
  return {static_cast<std::uint64_t>(scenario.seed), episodes > 0 ? episodes : Batch().episodes,
          static_cast<int>(scenario.threads)};
}

void PlayFlags::declare(Flags& flags) {
  BatchFlags::declare(flags);
  flags.add("--precision", precision, "METRIC=WIDTH",
            "Play until the metric's 95% interval is no wider than this; --episodes is then the "
            "most to play (default 1000000)");
  flags.add("--resume", resumes,
            "Go on from the episodes that the folder keeps of a run that was stopped");
  output.declare(flags, "runs/NAME");
}

Path PlayFlags::folder_for(const std::string& name, bool is_one_of_several) const {
  return output.folder(shard.empty() ? name : name + Shard::in(shard, batch()).suffix(),
                       is_one_of_several);
}

void PlayFlags::check(const Scenario& played) const {
  if (!precision.empty() && !shard.empty())
    throw InputError("--shard needs a fixed number of --episodes, which --precision does not give");
  if (!precision.empty())
    with_error_prefix(played.name + ": --precision", [&] { return Precision(precision, played); });
}

RunPlan PlayFlags::plan(const LoadedScenario& loaded, RunFolder& folder) const {
  const Batch whole = batch();
  RunPlan plan{kEngine, whole.seed, whole.episodes, {}, precision};
  if (!precision.empty() && episodes == 0) plan.episodes = kDefaultPrecisionBudget;
  if (!shard.empty()) plan.shard = Shard::in(shard, whole).text();
  add_fingerprints(loaded, plan.inputs);
  if (resumes && episodes == 0)
    plan.episodes =
        std::max(plan.episodes, Checkpoint(folder, plan).episodes_planned(loaded, contents()));
  return plan;
}

std::unique_ptr<RunFolder> lock_run_folder(const LoadedScenario& loaded, const PlayFlags& flags,
                                           const Path& path) {
  auto folder = std::make_unique<RunFolder>(path, flags.contents(), RunFolder::Purpose::play);
  if (flags.resumes) Checkpoint(*folder, flags.plan(loaded, *folder)).check();
  return folder;
}

void move_aside_unless_resumed(RunFolder& folder, bool resumes) {
  if (resumes || !folder.has_checkpoint()) return;
  const std::string previous = folder.move_checkpoint_aside().string();
  console::warn({fmt::format(
      "{}: its unfinished run was moved to {}, since --resume was not given. To go on with it, add "
      "--resume --out {} to its command",
      folder.path().string(), previous, shell_quoted(previous))});
}

StoredRun unplayed_run(LoadedScenario loaded, std::uint64_t seed) {
  loaded.scenario.obstacle_map = map_obstacles(loaded.scenario, loaded.objects);
  StoredRun run{{}, std::move(loaded), seed};
  run.loaded.warnings = shareable(run.loaded.warnings);
  if (const Value& level = run.loaded.document["map"]["file"]; !level.is_null())
    run.level = resolve_path(level);
  return run;
}

void play_into_folder(LoadedScenario loaded, const PlayFlags& flags, RunFolder& folder) {
  const RunPlan plan = flags.plan(loaded, folder);
  Batch part = flags.batch();
  part.episodes = plan.episodes;
  if (!flags.shard.empty()) part = Shard::in(flags.shard, part).part_of(part);
  StoredRun run = unplayed_run(std::move(loaded), plan.seed);
  run.folder = folder.staged();
  ResumableRun resumable(run, folder, plan, part, flags.resumes);
  try {
    const std::optional<double> seconds = resumable.play();
    if (!flags.shard.empty()) return publish_shard(run, folder, flags, plan);
    publish(run, folder, flags.output, plan.manifest_fields(), seconds, part.threads);
  } catch (const MachineError& error) {
    throw MachineError(error.what() + resumable.what_is_kept());
  }
}

void publish(const StoredRun& run, RunFolder& folder, const OutputFlags& output,
             const Value& more_facts, std::optional<double> seconds, int threads) {
  const Path& path = folder.path();
  write_run(run);
  Report report;
  if (!output.no_report) report = run_report(run, path, threads);
  stage(report.files, folder);
  Value facts = manifest_fields(run, path);
  for (const Member& fact : more_facts.members()) facts.set(fact.name, fact.value);
  finish_folder(folder, facts);

  warn_of_faults(run, path);
  for (const std::string& note : guess_notes(run.loaded.document)) console::note(note);
  output.print(results_of(run),
               tables_of(run, seconds) +
                   (output.no_report ? "" : findings_text(report.findings, kFindingsPrinted)),
               path);
}

void print_shard(Value results, const Shard& shard, const Batch& whole, OutputFlags output,
                 const Path& folder) {
  const Batch part = shard.part_of(whole);
  output.no_report = true;
  output.print(std::move(results),
               fmt::format("Shard {}/{}: episodes {} to {} of seed {}. ", shard.number, shard.count,
                           grouped(part.first), grouped(part.first + part.episodes - 1), part.seed),
               folder);
}

}  // namespace peril
