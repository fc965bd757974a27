#include "cli/play.h"

#include <fmt/core.h>

#include "cli/console.h"
#include "cli/progress.h"
#include "core/limits.h"
#include "core/text.h"
#include "io/json/parse.h"
#include "io/run/episode_log.h"
#include "io/run/kill_log.h"
#include "io/run/summary.h"
#include "report/metric_text.h"
#include "report/reports.h"
#include "study/precision.h"

namespace peril {
namespace {

constexpr std::int64_t kMostThreads = 256;
constexpr std::int64_t kUsualPrecisionBudget = 1'000'000;  // episodes
constexpr std::size_t kMostTroublesShown = 5;

class RunSink final : public Sink {
 public:
  RunSink(const StoredRun& run, Progress& progress, std::int64_t first)
      : kills_(run.folder / "kills.csv", run.scenario()),
        episodes_(run.folder / "episodes.csv", run.scenario()),
        progress_(&progress),
        first_(first) {}

  void expect(std::int64_t end) override { progress_->expect(end - first_); }

  void take(std::span<const Kill> kills, std::span<const Result> results) override {
    stop_if_interrupted();
    for (const Kill& kill : kills) kills_.add(kill);
    for (const Result& result : results) episodes_.add(result);
    progress_->show(done_ += std::ssize(results));
  }

  void close() {
    kills_.close();
    episodes_.close();
  }

 private:
  KillLog kills_;
  EpisodeLog episodes_;
  Progress* progress_;
  std::int64_t first_;
  std::int64_t done_ = 0;
};

// Returns the seconds that it took.
double play(StoredRun& run, const PlayFlags& flags, Batch batch) {
  const Scenario& scenario = run.scenario();

  Progress progress(batch.episodes);
  RunSink sink(run, progress, batch.first);
  if (flags.precision.empty()) {
    run.tally = play_batch(scenario, batch, sink);
  } else {
    const Precision precision(flags.precision, scenario);
    if (flags.episodes == 0) batch.episodes = kUsualPrecisionBudget;
    run.tally = play_until_precise(scenario, batch, precision, sink);
    if (const std::string miss = precision.miss(scenario, run.tally); !miss.empty()) {
      run.loaded.warnings.push_back(miss);
      console::warn({miss});
    }
  }
  sink.close();
  return progress.seconds();
}

void warn_of_troubles(const StoredRun& run, const Path& folder) {
  const std::vector<TroubleCount> troubles = troubles_of(run.tally.census);
  for (const TroubleCount& count :
       std::span(troubles).first(std::min(troubles.size(), kMostTroublesShown))) {
    const auto [sentence, command] = text_of(count, run.scenario(), facts_of(run), folder);
    console::warn({fmt::format("{}\n  {}", sentence, command)});
  }
  if (troubles.size() > kMostTroublesShown) {
    console::warn(
        {fmt::format("{} more got stuck or went quiet; summary.json lists all under \"faults\"",
                     troubles.size() - kMostTroublesShown)});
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

}  // namespace

void declare_threads(Flags& flags, std::int64_t& threads) {
  flags.add("--threads", threads, 0, kMostThreads,
            "It never changes the results (default 0: one for each core)");
}

void declare_shard(Flags& flags, std::string& shard) {
  flags.add("--shard", shard, "I/N",
            "Play only the I-th of N parts of the episodes, from 1; `peril merge` joins them");
}

void BatchFlags::declare(Flags& flags) {
  flags.add("--episodes", episodes, 1, limits::kEpisodes, "How many to play (default 1000)");
  scenario.declare(flags);
  declare_threads(flags, threads);
}

Batch BatchFlags::batch() const {
  return {static_cast<std::uint64_t>(scenario.seed), episodes > 0 ? episodes : Batch().episodes,
          static_cast<int>(threads)};
}

void PlayFlags::declare(Flags& flags) {
  BatchFlags::declare(flags);
  flags.add("--precision", precision, "METRIC=WIDTH",
            "Play until the metric's 95% interval is no wider than this; --episodes is then the "
            "most to play (default 1000000)");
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
    at_place(played.name + ": --precision", [&] { return Precision(precision, played); });
}

void play_into_folder(LoadedScenario loaded, const PlayFlags& flags, const Path& folder) {
  flags.check(loaded.scenario);
  catch_interrupts();
  RunFolder written(folder, flags.contents());
  const Batch whole = flags.batch();
  const Shard shard = flags.shard.empty() ? Shard() : Shard::in(flags.shard, whole);
  StoredRun run{written.staged(), std::move(loaded), whole.seed};
  if (const Value& level = run.loaded.document["map"]["file"]; !level.is_null())
    run.level = path_in(level);
  const double seconds = play(run, flags, shard.part_of(whole));
  if (flags.shard.empty()) return publish(run, written, flags.output, folder, seconds);

  write_run(run);
  Fingerprints inputs;
  add_fingerprints(run.loaded, inputs);
  Value facts = manifest_facts(run, folder);
  facts.set("shard", shard_facts(RunFolder::kRun, shard, whole, inputs, written.staged()));
  stop_if_interrupted();
  written.finish(facts);
  print_shard(results_of(run), shard, whole, flags.output, folder);
}

void publish(const StoredRun& run, RunFolder& written, const OutputFlags& output,
             const Path& folder, std::optional<double> seconds) {
  write_run(run);
  Report report;
  if (!output.no_report) report = run_report(run, folder);
  stage(report.files, written);
  stop_if_interrupted();
  written.finish(manifest_facts(run, folder));

  warn_of_troubles(run, folder);
  output.print(results_of(run),
               tables_of(run, seconds) +
                   (output.no_report ? "" : findings_text(report.findings, kFindingsPrinted)),
               folder);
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
